public class Solution {
    public static boolean canPay(int[] coins, int amount) {
        return search(coins, coins.length - 1, amount);
    }

    static boolean search(int[] coins, int i, int left) {
        if (i < 0 || left < 0) return false;
        if (left == 0) return true;
        return search(coins, i - 1, left) || search(coins, i - 1, left - coins[i]);
    }
}
