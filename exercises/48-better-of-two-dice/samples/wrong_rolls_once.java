import java.util.Random;

public class Solution {
    public static int roll(int sides) {
        Random random = new Random();
        int first = random.nextInt(sides) + 1;
        int second = first;
        return Math.max(first, second);
    }
}
