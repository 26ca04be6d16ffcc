public class Solution {
    public static long factorial(int n) {
        // Your code goes here.
        return 0;
    }
}
