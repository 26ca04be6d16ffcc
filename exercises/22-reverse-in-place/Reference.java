public class Reference {
    public static void reverse(int[] values) {
        for (int i = 0; i < values.length / 2; i++) {
            int mirror = values.length - 1 - i;
            int saved = values[i];
            values[i] = values[mirror];
            values[mirror] = saved;
        }
    }
}
