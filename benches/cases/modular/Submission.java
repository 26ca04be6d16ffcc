class Submission {
    static int next(int a, int b, int m) {
        return a * b % m + 3;
    }
}
