public class Solution {
    public static int words(String text) {
        // Your code goes here.
        return 0;
    }
}
