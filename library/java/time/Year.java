package java.time;

import howwrong.Calendar;
import howwrong.Host;
import java.io.Serializable;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalUnit;

public final class Year implements Temporal, Comparable<Year>, Serializable {
    private final int value;

    private Year(int value) {
        this.value = value;
    }

    public static Year of(int year) {
        if (year < -999_999_999 || year > 999_999_999) throw Host.unsupported("a year of ten digits");
        return new Year(year);
    }

    public static Year now() {
        return of(LocalDate.now().getYear());
    }

    public static boolean isLeap(long year) {
        return year % 400 == 0 | year % 4 == 0 & year % 100 != 0;
    }

    public boolean isLeap() {
        return isLeap(value);
    }

    public int length() {
        return isLeap() ? 366 : 365;
    }

    public int getValue() {
        return value;
    }

    public Year plusYears(long amount) {
        return amount == 0 ? this : of(value + Calendar.amount(amount));
    }

    public Year minusYears(long amount) {
        return plusYears(-Calendar.amount(amount));
    }

    public boolean isBefore(Year other) {
        return compareTo(other) < 0;
    }

    public boolean isAfter(Year other) {
        return compareTo(other) > 0;
    }

    @Override
    public long until(Temporal end, TemporalUnit unit) {
        throw Host.unsupported("`until` on a Year");
    }

    @Override
    public int compareTo(Year other) {
        return value - other.value;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Year && ((Year) other).value == value;
    }

    @Override
    public int hashCode() {
        return value;
    }

    @Override
    public String toString() {
        return "" + value;
    }
}
