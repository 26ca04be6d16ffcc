public class Solution {
    public static Outcome play(Hand mine, Hand theirs) {
        int ahead = (mine.ordinal() - theirs.ordinal() + 3) % 3;
        return ahead == 0 ? Outcome.DRAW : ahead == 1 ? Outcome.WIN : Outcome.LOSS;
    }
}
