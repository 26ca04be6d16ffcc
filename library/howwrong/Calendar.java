package howwrong;

import java.time.DateTimeException;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalUnit;
import java.time.temporal.UnsupportedTemporalTypeException;
import java.util.Locale;
import java.util.Objects;

/** What the classes of {@code java.time} share. Days count from 1970, and the time zone is UTC. */
public final class Calendar {
    public static final int SECONDS_A_DAY = 86_400;
    public static final long NANOS_A_SECOND = 1_000_000_000;
    /** Within this, a count of days fits an {@code int}. */
    private static final int LAST_YEAR = 999_999;

    private Calendar() {}

    public static int year(long year) {
        if (year < -LAST_YEAR || year > LAST_YEAR) throw Host.unsupported("a year of seven digits");
        return (int) year;
    }

    /** An amount to add, which is small enough that no sum or product of ours overflows. */
    public static int amount(long amount) {
        if (amount < -100_000_000 || amount > 100_000_000) throw Host.unsupported("adding so much to a date");
        return (int) amount;
    }

    public static int checked(String field, int value, int least, int most) {
        if (value >= least && value <= most) return value;
        String range = least + " - " + (most == 31 ? "28/31" : most == 366 ? "365/366" : "" + most);
        throw new DateTimeException("Invalid value for " + field + " (valid values " + range + "): " + value);
    }

    public static int lengthOfMonth(int month, boolean isLeap) {
        return month == 2 ? (isLeap ? 29 : 28) : month == 4 | month == 6 | month == 9 | month == 11 ? 30 : 31;
    }

    /** The days of the year before the first of the month. */
    public static int daysBefore(int month, boolean isLeap) {
        return month <= 2 ? 31 * (month - 1) : (153 * (month - 3) + 2) / 5 + (isLeap ? 60 : 59);
    }

    /** The day on which the year starts. */
    public static int firstDay(int year) {
        int past = year - 1;
        int leapDays = Math.floorDiv(past, 4) - Math.floorDiv(past, 100) + Math.floorDiv(past, 400);
        return 365 * past + leapDays - 719_162;
    }

    public static String padded(long value, int width) {
        String digits = "" + value;
        return "0".repeat(Math.max(width - digits.length(), 0)) + digits;
    }

    /** Nanoseconds as ISO 8601 has them after the seconds: nothing, or a point and 3, 6 or 9 digits. */
    public static String fraction(int nanos) {
        if (nanos == 0) return "";
        return "." + padded(nanos, 9).substring(0, nanos % 1_000_000 == 0 ? 3 : nanos % 1000 == 0 ? 6 : 9);
    }

    /** The name of a month or a day. The root locale has only the short one. */
    public static String displayName(Enum<?> constant, TextStyle style, Locale locale) {
        if (style != TextStyle.FULL && style != TextStyle.SHORT) {
            Objects.requireNonNull(style, "textStyle");
            throw Host.unsupported("names of months and days that are not `FULL` or `SHORT`");
        }
        boolean isFull = !Objects.requireNonNull(locale, "locale").getLanguage().isEmpty() && style == TextStyle.FULL;
        String name = isFull ? constant.name() : constant.name().substring(0, 3);
        return name.charAt(0) + name.substring(1).toLowerCase();
    }

    /** The other end of a span of time, which must be of the start's class. */
    public static <T> T end(T start, Object end) {
        if (end == null) throw new NullPointerException(String.unknown());
        if (start.getClass() != end.getClass()) throw Host.unsupported("the time between values of different classes");
        @SuppressWarnings("unchecked")
        T same = (T) end;
        return same;
    }

    public static ChronoUnit unit(TemporalUnit unit) {
        if (unit == null) throw new NullPointerException(String.unknown());
        if (!(unit instanceof ChronoUnit)) throw Host.unsupported("a program's own TemporalUnit");
        return (ChronoUnit) unit;
    }

    public static RuntimeException refusal(TemporalUnit unit) {
        return new UnsupportedTemporalTypeException("Unsupported unit: " + unit);
    }
}
