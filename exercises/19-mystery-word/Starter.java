public class Solution {
    public static String mystery(String word) {
        // Submit this as it is, and look for the rule in the inputs that fail.
        return word;
    }
}
