public class Solution {
    public static boolean isLeap(int year) {
        return year % 4 == 0;
    }
}
