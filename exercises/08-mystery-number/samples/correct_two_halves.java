public class Solution {
    public static int mystery(int n) {
        if (n % 10 <= 5) {
            return n % 10;
        }
        return 10 - n % 10;
    }
}
