public class Solution {
    public static int larger(int a, int b) {
        // Your code goes here.
        return 0;
    }
}
