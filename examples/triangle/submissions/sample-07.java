public class Solution {
    public static int classify(int a, int b, int c) {
        boolean valid = a < b + c && b < a + c && c < a + b;
        if (!valid) {
            return 4;
        }
        if (a != b && b != c) {
            return 1;
        }
        return a == b && b == c ? 3 : 2;
    }
}
