public class Triangle {
    public static int classify(int a, int b, int c) {
        int longest = Math.max(a, Math.max(b, c));
        if (longest >= a + b + c - longest) return 4;
        int pairs = 0;
        if (a == b) pairs++;
        if (b == c) pairs++;
        if (a == c) pairs++;
        return pairs == 3 ? 3 : pairs + 1;
    }
}
