class Reference {
    static int lcm(int a, int b) {
        int x = a, y = b;
        while (y != 0) {
            int rest = x % y;
            x = y;
            y = rest;
        }
        return a / x * b;
    }
}
