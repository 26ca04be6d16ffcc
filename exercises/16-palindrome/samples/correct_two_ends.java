public class Solution {
    public static boolean isPalindrome(String word) {
        int left = 0;
        int right = word.length() - 1;
        while (left < right && word.charAt(left) == word.charAt(right)) {
            left++;
            right--;
        }
        return left >= right;
    }
}
