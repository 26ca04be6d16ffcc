public class Solution {
    public static boolean isPalindrome(String word) {
        // Your code goes here.
        return false;
    }
}
