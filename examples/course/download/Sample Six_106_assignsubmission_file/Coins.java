import java.util.Scanner;

public class Coins {
    public static void main(String[] args) {
        int cents = new Scanner(System.in).nextInt();
        int count = cents / 25;
        cents %= 25;
        if (cents >= 10) {
            count++;
            cents -= 10;
        }
        System.out.println(count + cents / 5 + cents % 5);
    }
}
