public class Solution {
    public static int lastIndexOf(int[] values, int wanted) {
        int found = -1;
        for (int i = 0; i < values.length; i++) {
            if (values[i] == wanted) found = i;
        }
        return found;
    }
}
