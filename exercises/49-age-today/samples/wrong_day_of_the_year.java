import java.time.LocalDate;

public class Solution {
    public static int age(int year, int month, int day) {
        LocalDate today = LocalDate.now();
        boolean isToCome = LocalDate.of(year, month, day).getDayOfYear() > today.getDayOfYear();
        return today.getYear() - year - (isToCome ? 1 : 0);
    }
}
