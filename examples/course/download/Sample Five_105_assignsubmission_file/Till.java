import java.util.Scanner;

public class Till {
    public static void main(String[] args) {
        int cents = new Scanner(System.in).nextInt();
        int quarters = cents / 25;
        cents %= 25;
        int dimes = cents / 10;
        cents %= 10;
        System.out.println("Coins: " + (quarters + dimes + cents / 5 + cents % 5));
    }
}
