import java.util.Scanner;

public class Duration {
    public static void main(String[] args) {
        int total = new Scanner(System.in).nextInt();
        System.out.printf("%d:%02d:%02d%n", total / 3600, total / 60, total % 60);
    }
}
