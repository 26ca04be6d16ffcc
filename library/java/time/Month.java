package java.time;

import howwrong.Calendar;
import java.time.format.TextStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

public enum Month implements TemporalAccessor {
    JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER;

    public static Month of(int month) {
        if (month < 1 || month > 12) throw new DateTimeException("Invalid value for MonthOfYear: " + month);
        return values()[month - 1];
    }

    public int getValue() {
        return ordinal() + 1;
    }

    public Month plus(long amount) {
        return values()[(ordinal() + (int) (amount % 12) + 12) % 12];
    }

    public Month minus(long amount) {
        return plus(-(amount % 12));
    }

    public String getDisplayName(TextStyle style, Locale locale) {
        return Calendar.displayName(this, style, locale);
    }

    public int length(boolean isLeap) {
        return Calendar.lengthOfMonth(getValue(), isLeap);
    }

    public int minLength() {
        return length(false);
    }

    public int maxLength() {
        return length(true);
    }
}
