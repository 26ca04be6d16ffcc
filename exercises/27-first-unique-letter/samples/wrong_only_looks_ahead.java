public class Solution {
    public static char firstUnique(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (word.indexOf(word.charAt(i), i + 1) < 0) return word.charAt(i);
        }
        return '-';
    }
}
