public class Solution {
    public static int mystery(int n) {
        return n % 10;
    }
}
