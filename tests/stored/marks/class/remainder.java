public class Odd {
    static boolean isOdd(int n) {
        return n % 2 == 1;
    }
}
