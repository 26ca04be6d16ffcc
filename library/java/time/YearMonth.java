package java.time;

import howwrong.Calendar;
import java.io.Serializable;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalUnit;

public final class YearMonth implements Temporal, Comparable<YearMonth>, Serializable {
    private final LocalDate first;

    private YearMonth(LocalDate first) {
        this.first = first;
    }

    public static YearMonth of(int year, int month) {
        return new YearMonth(LocalDate.of(year, month, 1));
    }

    public static YearMonth of(int year, Month month) {
        return new YearMonth(LocalDate.of(year, month, 1));
    }

    public static YearMonth now() {
        return new YearMonth(LocalDate.now().withDayOfMonth(1));
    }

    public int getYear() {
        return first.getYear();
    }

    public int getMonthValue() {
        return first.getMonthValue();
    }

    public Month getMonth() {
        return first.getMonth();
    }

    public boolean isLeapYear() {
        return first.isLeapYear();
    }

    public int lengthOfMonth() {
        return first.lengthOfMonth();
    }

    public int lengthOfYear() {
        return first.lengthOfYear();
    }

    public boolean isValidDay(int day) {
        return day >= 1 && day <= lengthOfMonth();
    }

    public LocalDate atDay(int day) {
        return LocalDate.of(getYear(), getMonthValue(), day);
    }

    public LocalDate atEndOfMonth() {
        return atDay(lengthOfMonth());
    }

    public YearMonth plusMonths(long amount) {
        return amount == 0 ? this : new YearMonth(first.plusMonths(amount));
    }

    public YearMonth minusMonths(long amount) {
        return plusMonths(-Calendar.amount(amount));
    }

    public boolean isBefore(YearMonth other) {
        return compareTo(other) < 0;
    }

    public boolean isAfter(YearMonth other) {
        return compareTo(other) > 0;
    }

    @Override
    public long until(Temporal end, TemporalUnit unit) {
        return first.until(Calendar.end(this, end).first, ChronoUnit.MONTHS) / Calendar.unit(unit).months();
    }

    @Override
    public int compareTo(YearMonth other) {
        return first.compareTo(other.first);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof YearMonth && first.equals(((YearMonth) other).first);
    }

    @Override
    public int hashCode() {
        return getYear() ^ getMonthValue() << 27;
    }

    @Override
    public String toString() {
        String date = first.toString();
        return date.substring(date.startsWith("+") ? 1 : 0, date.length() - 3);
    }
}
