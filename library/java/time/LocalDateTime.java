package java.time;

import howwrong.Calendar;
import java.io.Serializable;
import java.time.chrono.ChronoLocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalUnit;
import java.util.Objects;

public final class LocalDateTime implements ChronoLocalDateTime<LocalDate>, Serializable {
    private final LocalDate date;
    private final LocalTime time;

    private LocalDateTime(LocalDate date, LocalTime time) {
        this.date = date;
        this.time = time;
    }

    public static LocalDateTime now() {
        return Instant.now().inUtc();
    }

    public static LocalDateTime of(LocalDate date, LocalTime time) {
        return new LocalDateTime(Objects.requireNonNull(date, "date"), Objects.requireNonNull(time, "time"));
    }

    public static LocalDateTime of(int year, int month, int day, int hour, int minute) {
        return of(year, month, day, hour, minute, 0);
    }

    public static LocalDateTime of(int year, int month, int day, int hour, int minute, int second) {
        return of(LocalDate.of(year, month, day), LocalTime.of(hour, minute, second));
    }

    public static LocalDateTime of(int year, Month month, int day, int hour, int minute) {
        return of(LocalDate.of(year, month, day), LocalTime.of(hour, minute));
    }

    public static LocalDateTime parse(CharSequence dateText) {
        return parse(dateText, DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }

    public static LocalDateTime parse(CharSequence dateText, DateTimeFormatter formatter) {
        return Objects.requireNonNull(formatter, "formatter").read(dateText, true, true);
    }

    private LocalDateTime with(LocalDate date, LocalTime time) {
        return date == this.date && time == this.time ? this : new LocalDateTime(date, time);
    }

    public LocalDate toLocalDate() {
        return date;
    }

    public LocalTime toLocalTime() {
        return time;
    }

    public int getYear() {
        return date.getYear();
    }

    public int getMonthValue() {
        return date.getMonthValue();
    }

    public Month getMonth() {
        return date.getMonth();
    }

    public int getDayOfMonth() {
        return date.getDayOfMonth();
    }

    public int getDayOfYear() {
        return date.getDayOfYear();
    }

    public DayOfWeek getDayOfWeek() {
        return date.getDayOfWeek();
    }

    public int getHour() {
        return time.getHour();
    }

    public int getMinute() {
        return time.getMinute();
    }

    public int getSecond() {
        return time.getSecond();
    }

    public int getNano() {
        return time.getNano();
    }

    public LocalDateTime withYear(int year) {
        return with(date.withYear(year), time);
    }

    public LocalDateTime withMonth(int month) {
        return with(date.withMonth(month), time);
    }

    public LocalDateTime withDayOfMonth(int day) {
        return with(date.withDayOfMonth(day), time);
    }

    public LocalDateTime withHour(int hour) {
        return with(date, time.withHour(hour));
    }

    public LocalDateTime withMinute(int minute) {
        return with(date, time.withMinute(minute));
    }

    public LocalDateTime withSecond(int second) {
        return with(date, time.withSecond(second));
    }

    public LocalDateTime withNano(int nano) {
        return with(date, time.withNano(nano));
    }

    public LocalDateTime plusYears(long amount) {
        return with(date.plusYears(amount), time);
    }

    public LocalDateTime plusMonths(long amount) {
        return with(date.plusMonths(amount), time);
    }

    public LocalDateTime plusWeeks(long amount) {
        return with(date.plusWeeks(amount), time);
    }

    public LocalDateTime plusDays(long amount) {
        return with(date.plusDays(amount), time);
    }

    public LocalDateTime plusHours(long amount) {
        return plusSeconds(3600L * Calendar.amount(amount));
    }

    public LocalDateTime plusMinutes(long amount) {
        return plusSeconds(60L * Calendar.amount(amount));
    }

    public LocalDateTime plusSeconds(long amount) {
        long carried = Math.floorDiv(time.toSecondOfDay() + amount % Calendar.SECONDS_A_DAY, Calendar.SECONDS_A_DAY);
        return with(date.plusDays(amount / Calendar.SECONDS_A_DAY + carried), time.plusSeconds(amount));
    }

    public LocalDateTime minusYears(long amount) {
        return plusYears(-Calendar.amount(amount));
    }

    public LocalDateTime minusMonths(long amount) {
        return plusMonths(-Calendar.amount(amount));
    }

    public LocalDateTime minusWeeks(long amount) {
        return plusWeeks(-Calendar.amount(amount));
    }

    public LocalDateTime minusDays(long amount) {
        return plusDays(-Calendar.amount(amount));
    }

    public LocalDateTime minusHours(long amount) {
        return plusHours(-Calendar.amount(amount));
    }

    public LocalDateTime minusMinutes(long amount) {
        return plusMinutes(-Calendar.amount(amount));
    }

    public LocalDateTime minusSeconds(long amount) {
        return plusSeconds(-Calendar.amount(amount));
    }

    public LocalDateTime plus(TemporalAmount amount) {
        return amount instanceof Period ? with(date.plus(amount), time) : plusSeconds(Duration.wholeSeconds(amount));
    }

    public LocalDateTime minus(TemporalAmount amount) {
        return amount instanceof Period ? with(date.minus(amount), time) : minusSeconds(Duration.wholeSeconds(amount));
    }

    Duration sinceEpoch() {
        return Duration.ofSeconds(date.toEpochDay() * Calendar.SECONDS_A_DAY + time.toSecondOfDay(), getNano());
    }

    @Override
    public long until(Temporal end, TemporalUnit unit) {
        LocalDateTime last = Calendar.end(this, end);
        if (Calendar.unit(unit).isTimeBased()) return last.sinceEpoch().minus(sinceEpoch()).in((ChronoUnit) unit);
        // A last day that is not complete does not count.
        int direction = Integer.signum(last.date.compareTo(date));
        return date.until(last.date.minusDays(last.time.compareTo(time) == -direction ? direction : 0), unit);
    }

    public String format(DateTimeFormatter formatter) {
        return Objects.requireNonNull(formatter, "formatter").format(this);
    }

    public boolean isBefore(ChronoLocalDateTime<?> other) {
        return compareTo(other) < 0;
    }

    public boolean isAfter(ChronoLocalDateTime<?> other) {
        return compareTo(other) > 0;
    }

    public boolean isEqual(ChronoLocalDateTime<?> other) {
        return compareTo(other) == 0;
    }

    @Override
    public int compareTo(ChronoLocalDateTime<?> other) {
        LocalDateTime that = (LocalDateTime) Calendar.<Object>end(this, other);
        return date.equals(that.date) ? time.compareTo(that.time) : date.compareTo(that.date);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof LocalDateTime && compareTo((LocalDateTime) other) == 0;
    }

    @Override
    public int hashCode() {
        return date.hashCode() ^ time.hashCode();
    }

    @Override
    public String toString() {
        return date + "T" + time;
    }
}
