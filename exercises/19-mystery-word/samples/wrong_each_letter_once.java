public class Solution {
    public static String mystery(String word) {
        String result = "";
        for (char c : word.toCharArray()) {
            if (result.indexOf(c) < 0) result += c;
        }
        return result;
    }
}
