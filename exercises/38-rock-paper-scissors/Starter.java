public class Solution {
    public static Outcome play(Hand mine, Hand theirs) {
        return Outcome.DRAW;
    }
}
