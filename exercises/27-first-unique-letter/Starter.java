public class Solution {
    public static char firstUnique(String word) {
        // Your code goes here.
        return '-';
    }
}
