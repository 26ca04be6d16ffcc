public class Solution {
    public static int classify(int a, int b, int c) {
        if (a + b <= c || a + c <= b || b + c <= a) {
            return 4;
        } else if (a == b == c) {
            return 3;
        } else if (a == b || b == c || a == c) {
            return 2;
        }
        return 1;
    }
}
