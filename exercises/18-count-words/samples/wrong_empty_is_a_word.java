public class Solution {
    public static int words(String text) {
        text = text.trim();
        return text.split("\\s+").length;
    }
}
