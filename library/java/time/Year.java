package java.time;

import howwrong.Host;
import java.io.Serializable;

public final class Year implements Comparable<Year>, Serializable {
    private final int value;

    private Year(int value) {
        this.value = value;
    }

    public static Year of(int year) {
        if (year < -999_999_999 || year > 999_999_999) throw Host.unsupported("a year of ten digits");
        return new Year(year);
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
