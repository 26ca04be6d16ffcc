public class Solution {
    public static char letter(int score) {
        if (score < 0 || score > 100) {
            return '?';
        }
        return switch (score / 10) {
            case 9 -> 'A';
            case 8 -> 'B';
            case 7 -> 'C';
            case 6 -> 'D';
            default -> 'F';
        };
    }
}
