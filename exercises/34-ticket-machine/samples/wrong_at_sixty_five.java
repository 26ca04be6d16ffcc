import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int age = in.nextInt();
        in.nextLine();
        String name = in.nextLine();
        int price = 9;
        if (age < 12) {
            price = 5;
        } else if (age > 65) {
            price = 6;
        }
        System.out.println(name + " pays " + price);
    }
}
