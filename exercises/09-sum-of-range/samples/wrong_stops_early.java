public class Solution {
    public static int sum(int from, int to) {
        int total = 0;
        for (int n = from; n < to; n++) {
            total += n;
        }
        return total;
    }
}
