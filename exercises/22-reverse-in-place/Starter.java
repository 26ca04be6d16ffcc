public class Solution {
    public static void reverse(int[] values) {
        // Your code goes here.
    }
}
