public class Solution {
    public static int classify(int a, int b, int c) {
        if (a <= 0 || b <= 0 || c <= 0) return 4;
        int type = 1;
        if (a == b) type++;
        if (b == c) type++;
        if (a == c && type == 1) type++;
        if (a + b <= c) type = 4;
        if (a + c <= b) type = 4;
        if (b + c <= a) type = 4;
        return type;
    }
}
