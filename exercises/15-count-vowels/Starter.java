public class Solution {
    public static int vowels(String text) {
        // Your code goes here.
        return 0;
    }
}
