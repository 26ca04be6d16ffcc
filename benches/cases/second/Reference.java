class Reference {
    static int second(int[] a) {
        for (int i = 0; i < a.length; i++) {
            for (int j = i + 1; j < a.length; j++) {
                if (a[j] > a[i]) {
                    int held = a[i];
                    a[i] = a[j];
                    a[j] = held;
                }
            }
        }
        return a[1];
    }
}
