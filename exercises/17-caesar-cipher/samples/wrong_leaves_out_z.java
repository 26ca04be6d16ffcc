public class Solution {
    public static String encode(String text, int shift) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] >= 'a' && letters[i] < 'z') {
                letters[i] = (char) ('a' + (letters[i] - 'a' + shift) % 26);
            }
        }
        return new String(letters);
    }
}
