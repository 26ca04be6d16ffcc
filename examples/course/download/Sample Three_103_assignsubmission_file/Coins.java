import java.util.Scanner;

public class Coins {
    public static void main(String[] args) {
        int cents = new Scanner(System.in).nextInt();
        int coins = cents / 25;
        cents %= 25;
        if (cents >= 10) {
            coins++;
            cents -= 10;
        }
        System.out.println(coins + cents / 5 + cents % 5);
    }
}
