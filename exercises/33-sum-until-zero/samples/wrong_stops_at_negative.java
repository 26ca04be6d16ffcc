import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int count = 0;
        int sum = 0;
        for (int n = in.nextInt(); n > 0; n = in.nextInt()) {
            count++;
            sum += n;
        }
        System.out.println("Count: " + count);
        System.out.println("Sum: " + sum);
    }
}
