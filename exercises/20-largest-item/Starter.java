public class Solution {
    public static int largest(int[] values) {
        // Your code goes here.
        return 0;
    }
}
