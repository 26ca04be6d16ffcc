public class Reference {
    public static int mystery(int n) {
        int lastDigit = n % 10;
        return Math.min(lastDigit, 10 - lastDigit);
    }
}
