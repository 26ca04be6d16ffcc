public class Solution {
    public static int days(int month, boolean leap) {
        // Your code goes here.
        return 0;
    }
}
