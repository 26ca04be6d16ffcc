public class Solution {
    public static int classify(int a, int b, int c) {
        if (a + b > c && a + c > b && b + c > a) {
            if (a == b || b == c || a == c) {
                return 2;
            } else if (a == b && b == c) {
                return 3;
            }
            return 1;
        }
        return 4;
    }
}
