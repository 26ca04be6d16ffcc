public class Solution {
    public static int words(String text) {
        text = text.trim();
        if (text.isEmpty()) return 0;
        return text.split("\\s+").length;
    }
}
