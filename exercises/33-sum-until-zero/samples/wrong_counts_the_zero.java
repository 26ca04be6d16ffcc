import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int count = 0;
        int sum = 0;
        int n;
        do {
            n = in.nextInt();
            sum += n;
            count++;
        } while (n != 0);
        System.out.println(count + " " + sum);
    }
}
