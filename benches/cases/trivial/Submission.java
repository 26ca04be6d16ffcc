class Submission {
    static int same(int x) {
        return 0;
    }
}
