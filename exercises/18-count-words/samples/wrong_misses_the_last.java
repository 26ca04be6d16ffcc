public class Solution {
    public static int words(String text) {
        int count = 0;
        for (int i = 0; i < text.length() - 1; i++) {
            if (text.charAt(i) != ' ' && text.charAt(i + 1) == ' ') count++;
        }
        return count;
    }
}
