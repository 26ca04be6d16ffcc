public class Solution {
    public static void sort(int[] values) {
        for (int i = 0; i < values.length; i++) {
            int smallest = i;
            for (int j = i + 1; j < values.length; j++) {
                if (values[j] < values[smallest]) smallest = j;
            }
            int temp = values[i];
            values[i] = values[smallest];
            values[smallest] = temp;
        }
    }
}
