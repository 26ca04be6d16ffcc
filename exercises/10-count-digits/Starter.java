public class Solution {
    public static int digits(int n) {
        // Your code goes here.
        return 0;
    }
}
