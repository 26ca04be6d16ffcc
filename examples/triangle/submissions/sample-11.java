public class Solution {
    public static int classify(int a, int b, int c) {
        int result = 1;
        if (a == b) result++;
        if (b == c) result++;
        if (a >= b + c || b >= a + c || c >= a + b) result = 4;
        System.out.println("result: " + result);
        return result;
    }
}
