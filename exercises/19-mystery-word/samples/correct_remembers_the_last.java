public class Solution {
    public static String mystery(String word) {
        String result = "";
        char last = ' ';
        for (char c : word.toCharArray()) {
            if (c != last) result += c;
            last = c;
        }
        return result;
    }
}
