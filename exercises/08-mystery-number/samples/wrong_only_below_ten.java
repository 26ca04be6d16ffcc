public class Solution {
    public static int mystery(int n) {
        if (n <= 5) {
            return n;
        }
        return Math.abs(10 - n);
    }
}
