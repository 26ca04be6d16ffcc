import java.util.Random;

public class Solution {
    public static int roll(int sides) {
        Random random = new Random();
        int first = random.nextInt(1, sides);
        int second = random.nextInt(1, sides);
        return Math.max(first, second);
    }
}
