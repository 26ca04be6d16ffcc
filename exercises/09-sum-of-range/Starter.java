public class Solution {
    public static int sum(int from, int to) {
        // Your code goes here.
        return 0;
    }
}
