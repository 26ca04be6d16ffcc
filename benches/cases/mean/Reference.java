class Reference {
    static int mean(int[] a) {
        int sum = 0;
        for (int x : a) sum += x;
        return (int) Math.round((double) sum / a.length);
    }
}
