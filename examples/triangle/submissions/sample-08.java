public class Solution {
    public static int classify(int a, int b, int c) {
        // Turn the sides round until the longest is last.
        while (c <= a || c <= b) {
            if (a == b && b == c) break;
            int first = a;
            a = b;
            b = c;
            c = first;
        }
        if (a + b <= c) return 4;
        if (a == b && b == c) return 3;
        if (a == b || b == c || a == c) return 2;
        return 1;
    }
}
