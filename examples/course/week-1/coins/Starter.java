import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        int cents = new Scanner(System.in).nextInt();
        // Your code goes here.
    }
}
