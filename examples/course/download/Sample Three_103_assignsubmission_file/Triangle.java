public class Triangle {
    public static int classify(int a, int b, int c) {
        int kind = 1
        if (a == b || b == c || a == c) kind = 2;
        if (a == b && b == c) kind = 3;
        boolean closes = a + b > c && a + c > b && b + c > a;
        return closes ? kind : 4;
    }
}
