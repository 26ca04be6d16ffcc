class Submission {
    static int mean(int[] a) {
        int sum = 0;
        for (int x : a) sum += x;
        return Math.round(sum / a.length);
    }
}
