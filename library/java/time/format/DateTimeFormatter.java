package java.time.format;

import howwrong.Calendar;
import howwrong.Host;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.UnsupportedTemporalTypeException;
import java.util.Locale;
import java.util.Objects;

/** Patterns of the letters {@code yuMdEHhmsa}, with text between them. */
public final class DateTimeFormatter {
    public static final DateTimeFormatter ISO_LOCAL_DATE = new DateTimeFormatter(true, false);
    public static final DateTimeFormatter ISO_LOCAL_TIME = new DateTimeFormatter(false, true);
    public static final DateTimeFormatter ISO_LOCAL_DATE_TIME = new DateTimeFormatter(true, true);

    /** {@code null} for the ISO formats, which have a date, a time or both. */
    private String pattern;
    private boolean hasDate;
    private boolean hasTime;
    private Locale locale;

    private DateTimeFormatter(boolean hasDate, boolean hasTime) {
        this.hasDate = hasDate;
        this.hasTime = hasTime;
    }

    private DateTimeFormatter(String pattern, Locale locale) {
        this.pattern = pattern;
        this.locale = locale;
    }

    public static DateTimeFormatter ofPattern(String datePattern) {
        return ofPattern(datePattern, Locale.getDefault());
    }

    public static DateTimeFormatter ofPattern(String datePattern, Locale locale) {
        PatternCursor cursor = new PatternCursor(Objects.requireNonNull(datePattern, "pattern"));
        while (cursor.next()) cursor.requireModelled();
        return new DateTimeFormatter(datePattern, Objects.requireNonNull(locale, "locale"));
    }

    public String format(TemporalAccessor value) {
        Objects.requireNonNull(value, "temporal");
        LocalDateTime both = value instanceof LocalDateTime ? (LocalDateTime) value : null;
        LocalDate date = both != null ? both.toLocalDate() : value instanceof LocalDate ? (LocalDate) value : null;
        LocalTime time = both != null ? both.toLocalTime() : value instanceof LocalTime ? (LocalTime) value : null;
        if (date == null && time == null) throw Host.unsupported("formatting anything but a local date or time");
        if (pattern == null) {
            String first = hasDate ? having(date, "Year") + (hasTime ? "T" : "") : "";
            return hasTime ? first + isoTime(having(time, "HourOfDay")) : first;
        }
        String text = "";
        for (PatternCursor cursor = new PatternCursor(pattern); cursor.next(); ) text += piece(cursor, date, time);
        return text;
    }

    private static String isoTime(LocalTime time) {
        String text = time.toString();
        while (time.getNano() != 0 && text.endsWith("0")) text = text.substring(0, text.length() - 1);
        return text.length() == 5 ? text + ":00" : text;
    }

    private static <T> T having(T part, String field) {
        if (part == null) throw new UnsupportedTemporalTypeException("Unsupported field: " + field);
        return part;
    }

    private String piece(PatternCursor cursor, LocalDate date, LocalTime time) {
        int width = cursor.width;
        TextStyle style = width == 4 ? TextStyle.FULL : TextStyle.SHORT;
        switch (cursor.letter) {
            case 'y', 'u':
                int year = having(date, cursor.letter == 'y' ? "YearOfEra" : "Year").getYear();
                if (year < 1 || year > 9999) throw Host.unsupported("formatting a year before 1 or after 9999");
                return Calendar.padded(width == 2 ? year % 100 : year, width);
            case 'M':
                Month month = having(date, "MonthOfYear").getMonth();
                return width > 2 ? month.getDisplayName(style, locale) : Calendar.padded(month.getValue(), width);
            case 'd': return Calendar.padded(having(date, "DayOfMonth").getDayOfMonth(), width);
            case 'E': return having(date, "DayOfWeek").getDayOfWeek().getDisplayName(style, locale);
            case 'H': return Calendar.padded(having(time, "HourOfDay").getHour(), width);
            case 'h': return Calendar.padded((having(time, "ClockHourOfAmPm").getHour() + 11) % 12 + 1, width);
            case 'm': return Calendar.padded(having(time, "MinuteOfHour").getMinute(), width);
            case 's': return Calendar.padded(having(time, "SecondOfMinute").getSecond(), width);
            case 'a': return having(time, "AmPmOfDay").getHour() < 12 ? "AM" : "PM";
            default: return cursor.literal;
        }
    }

    /** Not in the JDK: parses the parts that are wanted, and makes up the other. */
    public LocalDateTime read(CharSequence characters, boolean wantsDate, boolean wantsTime) {
        String text = Objects.requireNonNull(characters, "text").toString();
        if (pattern != null) return new DateReader(text).read(pattern, wantsDate, wantsTime, false);
        String iso = hasDate ? "uuuu-MM-dd" : "";
        if (hasTime) {
            if (text.contains(".") || text.contains("t")) throw Host.unsupported("parsing this form of a time");
            iso += (hasDate ? "'T'HH:mm" : "HH:mm") + (text.indexOf(':') == text.lastIndexOf(':') ? "" : ":ss");
        }
        return new DateReader(text).read(iso, wantsDate, wantsTime, true);
    }

    @Override
    public String toString() {
        return String.unknown();
    }
}
