public class Solution {
    public static void sort(int[] values) {
        for (int pass = 1; pass < values.length; pass++) {
            for (int i = 0; i < values.length - pass; i++) {
                if (values[i] > values[i + 1]) {
                    int temp = values[i];
                    values[i] = values[i + 1];
                    values[i + 1] = temp;
                }
            }
        }
    }
}
