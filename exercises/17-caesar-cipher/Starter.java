public class Solution {
    public static String encode(String text, int shift) {
        // Your code goes here.
        return text;
    }
}
