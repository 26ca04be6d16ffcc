public class Solution {
    public static int days(int month, boolean leap) {
        int[] lengths = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
        if (month < 1 || month > 12) return 0;
        if (month == 2 && leap) return 29;
        return lengths[month - 1];
    }
}
