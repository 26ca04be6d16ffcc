class Reference {
    static int next(int a, int b, int m) {
        return (a * b + 3) % m;
    }
}
