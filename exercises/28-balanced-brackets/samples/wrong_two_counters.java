public class Solution {
    public static boolean isBalanced(String text) {
        int round = 0;
        int square = 0;
        for (char c : text.toCharArray()) {
            if (c == '(') round++;
            if (c == ')') round--;
            if (c == '[') square++;
            if (c == ']') square--;
            if (round < 0 || square < 0) return false;
        }
        return round == 0 && square == 0;
    }
}
