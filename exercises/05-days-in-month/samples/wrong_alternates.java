public class Solution {
    public static int days(int month, boolean leap) {
        if (month < 1 || month > 12) return 0;
        if (month == 2) return leap ? 29 : 28;
        return month % 2 == 1 ? 31 : 30;
    }
}
