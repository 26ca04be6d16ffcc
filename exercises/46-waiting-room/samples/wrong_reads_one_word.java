import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<String> queue = new ArrayList<>();
        while (true) {
            System.out.print("Command: ");
            String command = in.nextLine();
            if (command.equals("quit")) {
                break;
            } else if (command.equals("join")) {
                System.out.print("Name: ");
                queue.add(in.next());
            } else if (command.equals("count")) {
                System.out.println("Waiting: " + queue.size());
            } else if (!command.equals("next")) {
                System.out.println("Unknown command");
            } else if (queue.isEmpty()) {
                System.out.println("Nobody is waiting");
            } else {
                System.out.println("Calling " + queue.remove(0));
            }
        }
        System.out.println("Goodbye");
    }
}
