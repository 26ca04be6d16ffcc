public class Solution {
    public static int words(String text) {
        int count = 0;
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) != ' ' && (i == text.length() - 1 || text.charAt(i + 1) == ' ')) count++;
        }
        return count;
    }
}
