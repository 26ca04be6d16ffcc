class Reference {
    static int same(int x) {
        return x;
    }
}
