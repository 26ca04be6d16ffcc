public class Solution {
    public static int lastIndexOf(int[] values, int wanted) {
        int i = values.length - 1;
        while (values[i] != wanted && i >= 0) {
            i--;
        }
        return i;
    }
}
