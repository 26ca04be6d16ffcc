public class Solution {
    public static int classify(int a, int b, int c) {
        // Your code goes here.
        return 4;
    }
}
