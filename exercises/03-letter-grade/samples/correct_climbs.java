public class Solution {
    public static char letter(int score) {
        char grade = '?';
        if (score >= 0) grade = 'F';
        if (score >= 60) grade = 'D';
        if (score >= 70) grade = 'C';
        if (score >= 80) grade = 'B';
        if (score >= 90) grade = 'A';
        if (score > 100) grade = '?';
        return grade;
    }
}
