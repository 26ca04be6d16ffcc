public class Solution {
    public static int digits(int n) {
        int rest = Math.abs(n);
        int count = 1;
        while (rest > 10) {
            rest = rest / 10;
            count++;
        }
        return count;
    }
}
