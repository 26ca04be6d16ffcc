import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("Enter whole numbers, and 0 to stop.");
        int count = 0;
        int sum = 0;
        for (int n = in.nextInt(); n != 0; n = in.nextInt()) {
            count++;
            sum += n;
            System.out.print("Number " + (count + 1) + "? ");
        }
        System.out.println("Count: " + count);
        System.out.println("Sum: " + sum);
    }
}
