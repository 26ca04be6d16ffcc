import java.time.LocalDate;

public class Solution {
    public static int age(int year, int month, int day) {
        LocalDate today = LocalDate.now();
        int years = today.getYear() - year;
        return LocalDate.of(year, month, day).plusYears(years).isAfter(today) ? years - 1 : years;
    }
}
