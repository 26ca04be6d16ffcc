public class Solution {
    public static int mystery(int n) {
        int nearest = (n + 5) / 10 * 10;
        return Math.abs(n - nearest);
    }
}
