public class Solution {
    public static char letter(int score) {
        // Your code goes here.
        return '?';
    }
}
