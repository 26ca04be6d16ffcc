public class Solution {
    public static boolean isOdd(int n) {
        if (n % 2 == 0) {
            return false;
        } else {
            return true;
        }
    }
}
