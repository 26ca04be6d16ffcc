public class Solution {
    public static int leaps(int stones, int stride, int fly) {
        return fly / stride;
    }
}
