import java.util.Scanner;

public class Duration {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int seconds = in.nextInt();
        int hours = seconds / 3600;
        seconds -= hours * 3600;
        int minutes = seconds / 60;
        seconds -= minutes * 60;
        System.out.println(hours + ":" + pad(minutes) + ":" + pad(seconds));
    }

    static String pad(int n) {
        return n < 10 ? "0" + n : "" + n;
    }
}
