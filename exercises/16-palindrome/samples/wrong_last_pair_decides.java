public class Solution {
    public static boolean isPalindrome(String word) {
        boolean same = true;
        for (int i = 0; i < word.length() / 2; i++) {
            same = word.charAt(i) == word.charAt(word.length() - 1 - i);
        }
        return same;
    }
}
