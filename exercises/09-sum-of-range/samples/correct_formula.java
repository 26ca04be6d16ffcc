public class Solution {
    public static int sum(int from, int to) {
        if (from > to) return 0;
        return (from + to) * (to - from + 1) / 2;
    }
}
