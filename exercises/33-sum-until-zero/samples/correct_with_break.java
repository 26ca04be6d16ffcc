import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        int count = 0;
        int total = 0;
        System.out.println("Enter your numbers, then zero.");
        while (true) {
            int number = keyboard.nextInt();
            if (number == 0) break;
            total += number;
            count++;
        }
        System.out.println("You entered " + count + " numbers, which add up to " + total);
    }
}
