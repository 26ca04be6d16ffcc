class Reference {
    static boolean divides(int x, int y) {
        return x % y == 0;
    }
}
