public class Solution {
    public static int digits(int n) {
        return String.valueOf(Math.abs(n)).length();
    }
}
