public class Solution {
    public static int days(int month, boolean leap) {
        int days = 0;
        switch (month) {
            case 2:
                days = leap ? 29 : 28;
                break;
            case 4: case 6: case 9: case 11:
                days = 30;
                break;
            default:
                if (month >= 1 && month <= 12) days = 31;
        }
        return days;
    }
}
