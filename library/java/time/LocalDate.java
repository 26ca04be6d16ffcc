package java.time;

import howwrong.Calendar;
import howwrong.Host;
import java.io.Serializable;
import java.time.chrono.ChronoLocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalUnit;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

public final class LocalDate implements ChronoLocalDate, Serializable {
    private final int year;
    private final int month;
    private final int day;

    private LocalDate(int year, int month, int day) {
        this.year = year;
        this.month = month;
        this.day = day;
    }

    public static LocalDate now() {
        return LocalDateTime.now().toLocalDate();
    }

    public static LocalDate of(int year, int month, int day) {
        Calendar.year(year);
        Calendar.checked("MonthOfYear", month, 1, 12);
        Calendar.checked("DayOfMonth", day, 1, 31);
        if (day <= Calendar.lengthOfMonth(month, Year.isLeap(year))) return new LocalDate(year, month, day);
        if (day == 29) throw new DateTimeException("Invalid date 'February 29' as '" + year + "' is not a leap year");
        throw new DateTimeException("Invalid date '" + Month.of(month) + " " + day + "'");
    }

    public static LocalDate of(int year, Month month, int day) {
        return of(year, Objects.requireNonNull(month, "month").getValue(), day);
    }

    public static LocalDate ofYearDay(int year, int dayOfYear) {
        boolean isLeap = Year.isLeap(Calendar.year(year));
        if (Calendar.checked("DayOfYear", dayOfYear, 1, 366) == 366 && !isLeap) {
            throw new DateTimeException("Invalid date 'DayOfYear 366' as '" + year + "' is not a leap year");
        }
        int sinceMarch = dayOfYear - (isLeap ? 61 : 60);
        int month = sinceMarch < 0 ? (dayOfYear > 31 ? 2 : 1) : (5 * sinceMarch + 2) / 153 + 3;
        return new LocalDate(year, month, dayOfYear - Calendar.daysBefore(month, isLeap));
    }

    public static LocalDate ofEpochDay(long epochDay) {
        int day = Calendar.amount(epochDay);
        // The mean length of a year puts this within one of the truth.
        int year = 1970 + (int) Math.floorDiv(400L * day, 146_097);
        year += day < Calendar.firstDay(year) ? -1 : day >= Calendar.firstDay(year + 1) ? 1 : 0;
        return ofYearDay(year, day - Calendar.firstDay(year) + 1);
    }

    public static LocalDate parse(CharSequence dateText) {
        return parse(dateText, DateTimeFormatter.ISO_LOCAL_DATE);
    }

    public static LocalDate parse(CharSequence dateText, DateTimeFormatter formatter) {
        return Objects.requireNonNull(formatter, "formatter").read(dateText, true, false).toLocalDate();
    }

    private static LocalDate clamped(long year, int month, int day) {
        return of(Calendar.year(year), month, Math.min(day, Calendar.lengthOfMonth(month, Year.isLeap(year))));
    }

    public int getYear() {
        return year;
    }

    public int getMonthValue() {
        return month;
    }

    public Month getMonth() {
        return Month.of(month);
    }

    public int getDayOfMonth() {
        return day;
    }

    public int getDayOfYear() {
        return Calendar.daysBefore(month, isLeapYear()) + day;
    }

    public DayOfWeek getDayOfWeek() {
        return DayOfWeek.of(Math.floorMod((int) toEpochDay() + 3, 7) + 1);
    }

    public boolean isLeapYear() {
        return Year.isLeap(year);
    }

    public int lengthOfMonth() {
        return Calendar.lengthOfMonth(month, isLeapYear());
    }

    public int lengthOfYear() {
        return isLeapYear() ? 366 : 365;
    }

    public long toEpochDay() {
        return Calendar.firstDay(year) + getDayOfYear() - 1;
    }

    public LocalDate withYear(int year) {
        return year == this.year ? this : clamped(year, month, day);
    }

    public LocalDate withMonth(int month) {
        return month == this.month ? this : clamped(year, month, day);
    }

    public LocalDate withDayOfMonth(int day) {
        return day == this.day ? this : of(year, month, day);
    }

    public LocalDate withDayOfYear(int dayOfYear) {
        return dayOfYear == getDayOfYear() ? this : ofYearDay(year, dayOfYear);
    }

    public LocalDate plusDays(long amount) {
        if (amount == 0) return this;
        int dayOfYear = getDayOfYear() + Calendar.amount(amount);
        if (dayOfYear >= 1 && dayOfYear <= lengthOfYear()) return ofYearDay(year, dayOfYear);
        return ofEpochDay(Calendar.firstDay(year) + dayOfYear - 1);
    }

    public LocalDate plusWeeks(long amount) {
        return plusDays(7L * Calendar.amount(amount));
    }

    public LocalDate plusMonths(long amount) {
        int months = month - 1 + Calendar.amount(amount);
        return amount == 0 ? this : clamped(year + Math.floorDiv(months, 12), Math.floorMod(months, 12) + 1, day);
    }

    public LocalDate plusYears(long amount) {
        return withYear(year + Calendar.amount(amount));
    }

    public LocalDate minusDays(long amount) {
        return plusDays(-Calendar.amount(amount));
    }

    public LocalDate minusWeeks(long amount) {
        return plusWeeks(-Calendar.amount(amount));
    }

    public LocalDate minusMonths(long amount) {
        return plusMonths(-Calendar.amount(amount));
    }

    public LocalDate minusYears(long amount) {
        return plusYears(-Calendar.amount(amount));
    }

    public LocalDate plus(long amount, TemporalUnit unit) {
        if (unit == ChronoUnit.DAYS) return plusDays(amount);
        if (unit == ChronoUnit.WEEKS) return plusWeeks(amount);
        return plusMonths((long) Calendar.unit(unit).months() * Calendar.amount(amount));
    }

    public LocalDate minus(long amount, TemporalUnit unit) {
        return plus(-Calendar.amount(amount), unit);
    }

    public LocalDate plus(TemporalAmount period) {
        return plusMonths(periodOf(period).toTotalMonths()).plusDays(periodOf(period).getDays());
    }

    public LocalDate minus(TemporalAmount period) {
        return plus(periodOf(period).negated());
    }

    private static Period periodOf(TemporalAmount amount) {
        if (amount == null) throw new NullPointerException(String.unknown());
        if (amount instanceof Duration duration) {
            if (duration.isZero()) return Period.ZERO;
            throw Calendar.refusal(duration.getSeconds() == 0 ? ChronoUnit.NANOS : ChronoUnit.SECONDS);
        }
        if (!(amount instanceof Period)) throw Host.unsupported("a program's own TemporalAmount");
        return (Period) amount;
    }

    /** Whole months, rounded towards zero. */
    private int monthsUntil(LocalDate end) {
        int months = (end.year - year) * 12 + end.month - month;
        return months > 0 && end.day < day ? months - 1 : months < 0 && end.day > day ? months + 1 : months;
    }

    @Override
    public long until(Temporal end, TemporalUnit unit) {
        LocalDate last = Calendar.end(this, end);
        if (unit == ChronoUnit.DAYS) return last.toEpochDay() - toEpochDay();
        if (unit == ChronoUnit.WEEKS) return (last.toEpochDay() - toEpochDay()) / 7;
        return monthsUntil(last) / Calendar.unit(unit).months();
    }

    public Period until(ChronoLocalDate end) {
        LocalDate last = (LocalDate) Calendar.<ChronoLocalDate>end(this, end);
        int months = monthsUntil(last);
        int days = last.day - day;
        if (days < 0 && last.isAfter(this)) days = (int) (last.toEpochDay() - plusMonths(months).toEpochDay());
        if (last.day > day && last.isBefore(this)) days -= last.lengthOfMonth();
        return Period.of(months / 12, months % 12, days);
    }

    public Stream<LocalDate> datesUntil(LocalDate end) {
        if (end.isBefore(this)) throw new IllegalArgumentException(end + " < " + this);
        return IntStream.range(0, (int) until(end, ChronoUnit.DAYS)).mapToObj(days -> ofEpochDay(toEpochDay() + days));
    }

    public LocalDateTime atTime(LocalTime time) {
        return LocalDateTime.of(this, time);
    }

    public LocalDateTime atTime(int hour, int minute) {
        return atTime(LocalTime.of(hour, minute));
    }

    public LocalDateTime atStartOfDay() {
        return atTime(LocalTime.MIDNIGHT);
    }

    public String format(DateTimeFormatter formatter) {
        return Objects.requireNonNull(formatter, "formatter").format(this);
    }

    public boolean isBefore(ChronoLocalDate other) {
        return compareTo(other) < 0;
    }

    public boolean isAfter(ChronoLocalDate other) {
        return compareTo(other) > 0;
    }

    public boolean isEqual(ChronoLocalDate other) {
        return compareTo(other) == 0;
    }

    @Override
    public int compareTo(ChronoLocalDate other) {
        LocalDate date = (LocalDate) Calendar.<ChronoLocalDate>end(this, other);
        return year != date.year ? year - date.year : month != date.month ? month - date.month : day - date.day;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof LocalDate && compareTo((LocalDate) other) == 0;
    }

    @Override
    public int hashCode() {
        return year & 0xfffff800 ^ (year << 11) + (month << 6) + day;
    }

    @Override
    public String toString() {
        String sign = year < 0 ? "-" : year > 9999 ? "+" : "";
        return sign + Calendar.padded(Math.abs(year), 4) + "-" + month / 10 + month % 10 + "-" + day / 10 + day % 10;
    }
}
