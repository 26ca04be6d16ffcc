import java.time.LocalDate;

public class Solution {
    public static int age(int year, int month, int day) {
        LocalDate today = LocalDate.now();
        return today.getYear() - year;
    }
}
