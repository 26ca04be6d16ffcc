public class Solution {
    public static boolean isOdd(int n) {
        return n / 2 != 0;
    }
}
