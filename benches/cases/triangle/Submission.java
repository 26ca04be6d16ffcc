class Submission {
    static int classify(int a, int b, int c) {
        if (a < 1 || b < 1 || c < 1) return 4;
        boolean closes = c - b < a && b - c < a && a - c < b;
        if (!closes) return 4;
        if (a == b) return b == c ? 3 : 2;
        return a == c && b == c ? 2 : 1;
    }
}
