public class Solution {
    public static String encode(String text, int shift) {
        String result = "";
        for (int i = 0; i < text.length(); i++) {
            int code = text.charAt(i);
            if (Character.isLetter(code)) {
                code += shift;
                if (code > 'z') code -= 26;
            }
            result += (char) code;
        }
        return result;
    }
}
