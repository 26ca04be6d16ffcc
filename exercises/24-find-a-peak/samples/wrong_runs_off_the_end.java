public class Solution {
    public static int peak(int[] heights) {
        int i = 0;
        while (i < heights.length && heights[i + 1] > heights[i]) {
            i++;
        }
        return i;
    }
}
