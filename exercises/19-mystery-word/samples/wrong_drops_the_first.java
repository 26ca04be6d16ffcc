public class Solution {
    public static String mystery(String word) {
        StringBuilder result = new StringBuilder();
        for (int i = 0; i < word.length(); i++) {
            if (i > 0 && word.charAt(i) != word.charAt(i - 1)) {
                result.append(word.charAt(i));
            }
        }
        return result.toString();
    }
}
