public class Solution {
    public static int larger(int a, int b) {
        if (a - b > 0) {
            return a;
        }
        return b;
    }
}
