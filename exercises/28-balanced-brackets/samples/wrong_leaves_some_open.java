import java.util.Stack;

public class Solution {
    public static boolean isBalanced(String text) {
        Stack<Character> stack = new Stack<>();
        for (char c : text.toCharArray()) {
            if (c == '(' || c == '[') {
                stack.push(c);
            } else {
                if (stack.isEmpty()) return false;
                char top = stack.pop();
                if (c == ')' && top != '(' || c == ']' && top != '[') return false;
            }
        }
        return true;
    }
}
