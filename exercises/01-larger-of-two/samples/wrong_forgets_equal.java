public class Solution {
    public static int larger(int a, int b) {
        if (a > b) {
            return a;
        } else if (b > a) {
            return b;
        }
        return 0;
    }
}
