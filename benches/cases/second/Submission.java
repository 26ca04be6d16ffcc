class Submission {
    static int second(int[] a) {
        int best = -100, second = -100;
        for (int x : a) {
            if (x > best) {
                second = best;
                best = x;
            }
        }
        return second;
    }
}
