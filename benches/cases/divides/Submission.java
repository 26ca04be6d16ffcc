class Submission {
    static boolean divides(int x, int y) {
        return x % 2 == 0;
    }
}
