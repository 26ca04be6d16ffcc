package java.time;

import java.io.Serializable;
import java.time.temporal.TemporalAmount;

public final class Period implements TemporalAmount, Serializable {
    public static final Period ZERO = new Period(0, 0, 0);

    private final int years;
    private final int months;
    private final int days;

    private Period(int years, int months, int days) {
        this.years = years;
        this.months = months;
        this.days = days;
    }

    public static Period of(int years, int months, int days) {
        return (years | months | days) == 0 ? ZERO : new Period(years, months, days);
    }

    public static Period ofYears(int years) {
        return of(years, 0, 0);
    }

    public static Period ofMonths(int months) {
        return of(0, months, 0);
    }

    public static Period ofWeeks(int weeks) {
        return of(0, 0, Math.multiplyExact(weeks, 7));
    }

    public static Period ofDays(int days) {
        return of(0, 0, days);
    }

    public static Period between(LocalDate start, LocalDate end) {
        return start.until(end);
    }

    public int getYears() {
        return years;
    }

    public int getMonths() {
        return months;
    }

    public int getDays() {
        return days;
    }

    public long toTotalMonths() {
        return 12L * years + months;
    }

    public boolean isZero() {
        return this == ZERO;
    }

    public boolean isNegative() {
        return (years | months | days) < 0;
    }

    public Period negated() {
        return of(Math.negateExact(years), Math.negateExact(months), Math.negateExact(days));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Period that && years == that.years && months == that.months && days == that.days;
    }

    @Override
    public int hashCode() {
        return years + Integer.rotateLeft(months, 8) + Integer.rotateLeft(days, 16);
    }

    @Override
    public String toString() {
        if (isZero()) return "P0D";
        return "P" + (years == 0 ? "" : years + "Y") + (months == 0 ? "" : months + "M") + (days == 0
            ? "" : days + "D");
    }
}
