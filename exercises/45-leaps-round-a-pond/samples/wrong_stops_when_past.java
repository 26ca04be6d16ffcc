public class Solution {
    public static int leaps(int stones, int stride, int fly) {
        int count = 0;
        for (int stone = 0; stone < fly; stone = (stone + stride) % stones) {
            count++;
        }
        return count;
    }
}
