public class Solution {
    public static String encode(String text, int shift) {
        String alphabet = "abcdefghijklmnopqrstuvwxyz";
        StringBuilder result = new StringBuilder();
        for (char c : text.toCharArray()) {
            int place = alphabet.indexOf(c);
            result.append(place < 0 ? c : alphabet.charAt((place + shift) % 26));
        }
        return result.toString();
    }
}
