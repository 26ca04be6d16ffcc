public class Solution {
    public static void reverse(int[] values) {
        int[] copy = values.clone();
        for (int i = 0; i < values.length; i++) {
            values[i] = copy[copy.length - 1 - i];
        }
    }
}
