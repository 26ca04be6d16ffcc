public class Solution {
    public static int lastIndexOf(int[] values, int wanted) {
        // Your code goes here.
        return -1;
    }
}
