public class Solution {
    private static int die(int sides) {
        return (int) (Math.random() * sides) + 1;
    }

    public static int roll(int sides) {
        int first = die(sides);
        int second = die(sides);
        return first > second ? first : second;
    }
}
