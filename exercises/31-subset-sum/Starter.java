public class Solution {
    public static boolean canPay(int[] coins, int amount) {
        // Your code goes here.
        return false;
    }
}
