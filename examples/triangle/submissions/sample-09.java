public class Solution {
    public static int classify(int a, int b, int c) {
        int longest = Math.max(a, Math.max(b, c));
        int shortest = Math.min(a, Math.min(b, c));
        if (shortest <= 0 || longest > a + b + c - longest) {
            return 4;
        }
        if (longest == shortest) {
            return 3;
        }
        return a != b && b != c && a != c ? 1 : 2;
    }
}
