public class Solution {
    public static boolean isOdd(int n) {
        // Your code goes here.
        return false;
    }
}
