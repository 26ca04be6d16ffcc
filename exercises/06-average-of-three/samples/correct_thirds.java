public class Solution {
    public static double average(int a, int b, int c) {
        return a / 3.0 + b / 3.0 + c / 3.0;
    }
}
