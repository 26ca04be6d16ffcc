public class Solution {
    public static void sort(int[] values) {
        // Your code goes here.
    }
}
