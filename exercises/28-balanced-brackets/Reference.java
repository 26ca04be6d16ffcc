public class Reference {
    public static boolean isBalanced(String text) {
        char[] awaited = new char[text.length()];
        int open = 0;
        for (char c : text.toCharArray()) {
            if (c == '(' || c == '[') {
                awaited[open++] = c == '(' ? ')' : ']';
            } else if (open == 0 || awaited[--open] != c) {
                return false;
            }
        }
        return open == 0;
    }
}
