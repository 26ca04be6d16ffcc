public class Solution {
    public static int larger(int a, int b) {
        return a >= b ? a : b;
    }
}
