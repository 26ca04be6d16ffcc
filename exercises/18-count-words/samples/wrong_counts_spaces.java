public class Solution {
    public static int words(String text) {
        int spaces = 0;
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == ' ') spaces++;
        }
        return spaces + 1;
    }
}
