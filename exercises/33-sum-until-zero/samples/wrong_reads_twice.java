import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int count = 0;
        int sum = 0;
        while (in.nextInt() != 0) {
            sum += in.nextInt();
            count++;
        }
        System.out.println(count + " " + sum);
    }
}
