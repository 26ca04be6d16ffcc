public class Solution {
    public static double average(int a, int b, int c) {
        return a + b + c / 3.0;
    }
}
