class Submission {
    static int spread(int[] a) {
        int min = 50, max = -50;
        for (int x : a) {
            if (x > max) max = x;
            else if (x < min) min = x;
        }
        return max - min;
    }
}
