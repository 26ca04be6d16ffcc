public class Solution {
    public static String binary(int n) {
        // Your code goes here.
        return "";
    }
}
