public class Reference {
    public static boolean canPay(int[] coins, int amount) {
        return canPayFrom(coins, 0, amount);
    }

    private static boolean canPayFrom(int[] coins, int next, int amount) {
        if (next == coins.length) {
            return amount == 0;
        }
        return canPayFrom(coins, next + 1, amount - coins[next]) || canPayFrom(coins, next + 1, amount);
    }
}
