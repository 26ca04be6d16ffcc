public class Solution {
    public static int largest(int[] values) {
        int max = values[values.length - 1];
        for (int i = values.length - 2; i >= 0; i--) {
            if (max < values[i]) max = values[i];
        }
        return max;
    }
}
