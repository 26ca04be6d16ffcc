import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

public class Solution {
    public static int age(int year, int month, int day) {
        LocalDate today = LocalDate.now();
        return (int) ChronoUnit.DAYS.between(LocalDate.of(year, month, day), today) / 365;
    }
}
