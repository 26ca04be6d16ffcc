public class Solution {
    public static void fizzBuzz(int n) {
        // Your code goes here.
    }
}
