public class Solution {
    public static void fizzBuzz(int n) {
        for (int i = 1; i <= n; i++) {
            String line = "";
            if (i % 3 == 0) line += "Fizz";
            if (i % 5 == 0) line += "Buzz";
            System.out.println(line.isEmpty() ? "" + i : line);
        }
    }
}
