public class Main {
    public static boolean isLeap(int year) {
        if (year % 100 == 0) return false;
        if (year % 400 == 0) return true;
        return year % 4 == 0;
    }
}
