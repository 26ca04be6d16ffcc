public class Solution {
    public static int largest(int[] values) {
        int best = values[0];
        for (int i = 1; i < values.length - 1; i++) {
            if (values[i] > best) {
                best = values[i];
            }
        }
        return best;
    }
}
