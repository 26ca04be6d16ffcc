class Reference {
    static int spread(int[] a) {
        int min = a[0], max = a[0];
        for (int x : a) {
            if (x < min) min = x;
            if (x > max) max = x;
        }
        return max - min;
    }
}
