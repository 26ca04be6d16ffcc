public class Solution {
    public static int digits(int n) {
        return ("" + n).length();
    }
}
