public class Solution {
    public static int peak(int[] heights) {
        // Your code goes here.
        return -1;
    }
}
