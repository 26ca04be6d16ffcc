public class Solution {
    public static Outcome play(Hand mine, Hand theirs) {
        if (mine == theirs) {
            return Outcome.DRAW;
        }
        return mine.compareTo(theirs) > 0 ? Outcome.WIN : Outcome.LOSS;
    }
}
