public class Solution {
    public static boolean isLeap(int year) {
        // Your code goes here.
        return false;
    }
}
