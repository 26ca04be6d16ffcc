import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Scanner;

public class Solution {
    private static final Scanner IN = new Scanner(System.in);

    private static String ask(String question) {
        System.out.print(question + ": ");
        return IN.nextLine();
    }

    public static void main(String[] args) {
        Queue<String> queue = new ArrayDeque<>();
        for (String command = ask("Command"); !command.equals("quit"); command = ask("Command")) {
            switch (command) {
                case "join" -> queue.add(ask("Name"));
                case "next" -> System.out.println(queue.isEmpty() ? "Nobody is waiting" : "Calling " + queue.poll());
                case "count" -> System.out.println("Waiting: " + queue.size());
                default -> System.out.println("Unknown command");
            }
        }
        System.out.println("Goodbye");
    }
}
