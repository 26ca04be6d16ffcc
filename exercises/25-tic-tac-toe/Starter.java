public class Solution {
    public static boolean wins(char[][] board, char player) {
        // Your code goes here.
        return false;
    }
}
