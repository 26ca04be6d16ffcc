public class Solution {
    public static void sort(int[] values) {
        for (int next = 1; next < values.length; next++) {
            int item = values[next];
            int place = next;
            while (place > 1 && values[place - 1] > item) {
                values[place] = values[place - 1];
                place--;
            }
            values[place] = item;
        }
    }
}
