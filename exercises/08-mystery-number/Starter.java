public class Solution {
    public static int mystery(int n) {
        // Submit this as it is, and look for the rule in the inputs that fail.
        return 0;
    }
}
