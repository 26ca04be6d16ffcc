public class Solution {
    public static boolean isPrime(int n) {
        // Your code goes here.
        return false;
    }
}
