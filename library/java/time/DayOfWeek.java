package java.time;

import howwrong.Calendar;
import java.time.format.TextStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

public enum DayOfWeek implements TemporalAccessor {
    MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY;

    public static DayOfWeek of(int day) {
        if (day < 1 || day > 7) throw new DateTimeException("Invalid value for DayOfWeek: " + day);
        return values()[day - 1];
    }

    public int getValue() {
        return ordinal() + 1;
    }

    public DayOfWeek plus(long amount) {
        return values()[(ordinal() + (int) (amount % 7) + 7) % 7];
    }

    public DayOfWeek minus(long amount) {
        return plus(-(amount % 7));
    }

    public String getDisplayName(TextStyle style, Locale locale) {
        return Calendar.displayName(this, style, locale);
    }
}
