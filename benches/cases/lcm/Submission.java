class Submission {
    static int lcm(int a, int b) {
        if (a % b == 0) return a;
        if (b % a == 0) return b;
        return a * b;
    }
}
