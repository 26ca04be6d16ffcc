public class Solution {
    public static int leaps(int stones, int stride, int fly) {
        int count = 0;
        while (count * stride % stones != fly) {
            count++;
        }
        return count;
    }
}
