public class Solution {
    public static int classify(int a, int b, int c) {
        // c is the long side
        if (a + b <= c) {
            return 4;
        }
        if (a == b && a == c) {
            return 3;
        }
        if (a == b || a == c || b == c) {
            return 2;
        }
        return 1;
    }
}
