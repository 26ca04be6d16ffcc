class Submission {
    static int spread(int[] a) {
        int min = 0, max = 0;
        for (int x : a) {
            if (x > max) max = x;
            if (x < min) min = x;
        }
        return max - min;
    }
}
