import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int age = Integer.parseInt(in.nextLine());
        String name = in.nextLine();
        System.out.printf("%s pays %d%n", name, age < 12 ? 5 : age < 65 ? 9 : 6);
    }
}
