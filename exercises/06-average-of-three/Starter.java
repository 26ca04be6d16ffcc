public class Solution {
    public static double average(int a, int b, int c) {
        // Your code goes here.
        return 0;
    }
}
