public class Solution {
    public static double average(int a, int b, int c) {
        int total = a + b + c;
        return (double) (total / 3);
    }
}
