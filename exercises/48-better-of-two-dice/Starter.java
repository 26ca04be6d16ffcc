import java.util.Random;

public class Solution {
    public static int roll(int sides) {
        Random random = new Random();
        // Your code goes here.
        return 0;
    }
}
