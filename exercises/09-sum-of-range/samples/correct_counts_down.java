public class Solution {
    public static int sum(int from, int to) {
        int total = 0;
        while (to >= from) {
            total = total + to;
            to--;
        }
        return total;
    }
}
