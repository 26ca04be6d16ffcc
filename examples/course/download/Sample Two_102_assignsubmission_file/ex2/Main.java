public class Main {
    public static int classify(int a, int b, int c) {
        if (a + b <= c || a + c <= b || b + c <= a) {
            return 4;
        }
        if (a == b && b == c) {
            return 3;
        }
        if (a == b || b == c) {
            return 2;
        }
        return 1;
    }
}
