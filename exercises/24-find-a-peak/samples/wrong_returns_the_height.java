public class Solution {
    public static int peak(int[] heights) {
        int best = 0;
        for (int i = 1; i < heights.length; i++) {
            if (heights[i] > heights[best]) best = i;
        }
        return heights[best];
    }
}
