public class Solution {
    public static boolean isBalanced(String text) {
        // Your code goes here.
        return false;
    }
}
