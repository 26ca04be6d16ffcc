import java.util.Scanner;

public class Coins {
    public static void main(String[] args) {
        int cents = new Scanner(System.in).nextInt();
        int coins = 0;
        for (int coin : new int[] {25, 10, 1}) {
            while (cents >= coin) {
                cents -= coin;
                coins++;
            }
        }
        System.out.println(coins);
    }
}
