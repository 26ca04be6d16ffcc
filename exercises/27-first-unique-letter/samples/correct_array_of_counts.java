public class Solution {
    public static char firstUnique(String word) {
        int[] counts = new int[26];
        for (int i = 0; i < word.length(); i++) {
            counts[word.charAt(i) - 'a']++;
        }
        for (int i = 0; i < word.length(); i++) {
            if (counts[word.charAt(i) - 'a'] == 1) return word.charAt(i);
        }
        return '-';
    }
}
