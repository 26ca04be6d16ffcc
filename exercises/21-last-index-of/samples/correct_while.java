public class Solution {
    public static int lastIndexOf(int[] values, int wanted) {
        int i = values.length - 1;
        while (i >= 0 && values[i] != wanted) {
            i--;
        }
        return i;
    }
}
