public class Solution {
    public static int larger(int a, int b) {
        int result = a;
        if (b > result) {
            result = b;
        }
        return result;
    }
}
