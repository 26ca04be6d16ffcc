public class Solution {
    public static double average(int a, int b, int c) {
        double total = a + b + c;
        return total / 3;
    }
}
