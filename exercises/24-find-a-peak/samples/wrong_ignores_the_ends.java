public class Solution {
    public static int peak(int[] heights) {
        for (int i = 1; i < heights.length - 1; i++) {
            if (heights[i] >= heights[i - 1] && heights[i] >= heights[i + 1]) return i;
        }
        return 0;
    }
}
