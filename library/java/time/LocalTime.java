package java.time;

import howwrong.Calendar;
import java.io.Serializable;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalUnit;
import java.util.Objects;

public final class LocalTime implements Temporal, Comparable<LocalTime>, Serializable {
    public static final LocalTime MIDNIGHT = new LocalTime(0, 0);
    public static final LocalTime NOON = new LocalTime(12 * 3600, 0);
    public static final LocalTime MIN = MIDNIGHT;
    public static final LocalTime MAX = new LocalTime(Calendar.SECONDS_A_DAY - 1, 999_999_999);

    /** The whole hours, each of which is one object. */
    private static LocalTime[] hours;

    private final int second;
    private final int nano;

    private LocalTime(int second, int nano) {
        this.second = second;
        this.nano = nano;
    }

    private static LocalTime at(int second, int nano) {
        if (second % 3600 != 0 || nano != 0) return new LocalTime(second, nano);
        if (hours == null) {
            hours = new LocalTime[24];
            for (int hour = 0; hour < 24; hour++) {
                hours[hour] = hour == 0 ? MIDNIGHT : hour == 12 ? NOON : new LocalTime(3600 * hour, 0);
            }
        }
        return hours[second / 3600];
    }

    public static LocalTime now() {
        return LocalDateTime.now().toLocalTime();
    }

    public static LocalTime of(int hour, int minute) {
        return of(hour, minute, 0, 0);
    }

    public static LocalTime of(int hour, int minute, int second) {
        return of(hour, minute, second, 0);
    }

    public static LocalTime of(int hour, int minute, int second, int nano) {
        Calendar.checked("HourOfDay", hour, 0, 23);
        Calendar.checked("MinuteOfHour", minute, 0, 59);
        Calendar.checked("SecondOfMinute", second, 0, 59);
        return at(hour * 3600 + minute * 60 + second, Calendar.checked("NanoOfSecond", nano, 0, 999_999_999));
    }

    public static LocalTime ofSecondOfDay(long second) {
        return at(Calendar.checked("SecondOfDay", Calendar.amount(second), 0, Calendar.SECONDS_A_DAY - 1), 0);
    }

    public static LocalTime parse(CharSequence timeText) {
        return parse(timeText, DateTimeFormatter.ISO_LOCAL_TIME);
    }

    public static LocalTime parse(CharSequence timeText, DateTimeFormatter formatter) {
        return Objects.requireNonNull(formatter, "formatter").read(timeText, false, true).toLocalTime();
    }

    public int getHour() {
        return second / 3600;
    }

    public int getMinute() {
        return second / 60 % 60;
    }

    public int getSecond() {
        return second % 60;
    }

    public int getNano() {
        return nano;
    }

    public int toSecondOfDay() {
        return second;
    }

    public long toNanoOfDay() {
        return second * Calendar.NANOS_A_SECOND + nano;
    }

    public LocalTime withHour(int hour) {
        return hour == getHour() ? this : of(hour, getMinute(), getSecond(), nano);
    }

    public LocalTime withMinute(int minute) {
        return minute == getMinute() ? this : of(getHour(), minute, getSecond(), nano);
    }

    public LocalTime withSecond(int second) {
        return second == getSecond() ? this : of(getHour(), getMinute(), second, nano);
    }

    public LocalTime withNano(int nano) {
        return nano == this.nano ? this : of(getHour(), getMinute(), getSecond(), nano);
    }

    public LocalTime plusHours(long amount) {
        return amount == 0 ? this
            : at(Math.floorMod(second + (int) (amount % 24) * 3600, Calendar.SECONDS_A_DAY), nano);
    }

    public LocalTime plusMinutes(long amount) {
        return plusSeconds(amount % 1440 * 60);
    }

    public LocalTime plusSeconds(long amount) {
        int later = Math.floorMod(second + (int) (amount % Calendar.SECONDS_A_DAY), Calendar.SECONDS_A_DAY);
        return later == second ? this : at(later, nano);
    }

    public LocalTime minusHours(long amount) {
        return plusHours(-(amount % 24));
    }

    public LocalTime minusMinutes(long amount) {
        return plusMinutes(-(amount % 1440));
    }

    public LocalTime minusSeconds(long amount) {
        return plusSeconds(-(amount % Calendar.SECONDS_A_DAY));
    }

    public LocalTime plus(TemporalAmount duration) {
        return plusSeconds(Duration.wholeSeconds(duration));
    }

    public LocalTime minus(TemporalAmount duration) {
        return minusSeconds(Duration.wholeSeconds(duration));
    }

    @Override
    public long until(Temporal end, TemporalUnit unit) {
        long nanos = Calendar.end(this, end).toNanoOfDay() - toNanoOfDay();
        if (!Calendar.unit(unit).isTimeBased()) throw Calendar.refusal(unit);
        return nanos / Calendar.unit(unit).nanos();
    }

    public LocalDateTime atDate(LocalDate date) {
        return LocalDateTime.of(date, this);
    }

    public String format(DateTimeFormatter formatter) {
        return Objects.requireNonNull(formatter, "formatter").format(this);
    }

    public boolean isBefore(LocalTime other) {
        return compareTo(other) < 0;
    }

    public boolean isAfter(LocalTime other) {
        return compareTo(other) > 0;
    }

    @Override
    public int compareTo(LocalTime other) {
        return second != other.second ? Integer.compare(second, other.second) : Integer.compare(nano, other.nano);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof LocalTime && compareTo((LocalTime) other) == 0;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(toNanoOfDay());
    }

    @Override
    public String toString() {
        String text = "" + getHour() / 10 + getHour() % 10 + ":" + getMinute() / 10 + getMinute() % 10;
        if (getSecond() == 0 && nano == 0) return text;
        return text + ":" + getSecond() / 10 + getSecond() % 10 + Calendar.fraction(nano);
    }
}
