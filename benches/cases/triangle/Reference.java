class Reference {
    static int classify(int a, int b, int c) {
        if (a < 1 || b < 1 || c < 1) return 4;
        if (a == b) {
            if (a == c) return 3;
            return a + b > c ? 2 : 4;
        }
        if (a == c) return a + c > b ? 2 : 4;
        if (b == c) return b + c > a ? 2 : 4;
        if (a + b <= c || b + c <= a || a + c <= b) return 4;
        return 1;
    }
}
