package java.time.format;

import howwrong.Host;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/** Parses one text by a pattern whose fields are all numbers. */
final class DateReader {
    /** The order of {@code fields}. */
    private static final String LETTERS = "yMdHms";
    private static final int ABSENT = -1;

    private final String text;
    private final int[] fields = {ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT};
    private int position;

    DateReader(String text) {
        this.text = text;
    }

    private DateTimeParseException failure() {
        return new DateTimeParseException(String.unknown(), text, position);
    }

    /** Unless it is strict, a day past the end of its month is the month's last, as with any pattern. */
    LocalDateTime read(String pattern, boolean wantsDate, boolean wantsTime, boolean isStrict) {
        for (PatternCursor cursor = new PatternCursor(pattern); cursor.next(); ) {
            if (cursor.letter != 0) {
                readField(cursor);
            } else if (text.startsWith(cursor.literal, position)) {
                position += cursor.literal.length();
            } else {
                throw failure();
            }
        }
        boolean hasDate = (fields[0] | fields[1] | fields[2]) != ABSENT;
        boolean hasTime = fields[3] != ABSENT;
        if (position < text.length() || wantsDate && !hasDate || wantsTime && !hasTime) throw failure();
        boolean hasStray = !hasDate && (fields[0] & fields[1] & fields[2]) != ABSENT
            || !hasTime && fields[4] != ABSENT || fields[4] == ABSENT && fields[5] != ABSENT;
        if (hasStray || fields[3] == 24 && !isStrict) throw Host.unsupported("parsing a part of a date, or 24:00");
        try {
            LocalDate date = hasDate ? date(isStrict) : LocalDate.of(1970, 1, 1);
            return date.atTime(LocalTime.of(Math.max(fields[3], 0), Math.max(fields[4], 0), Math.max(fields[5], 0)));
        } catch (DateTimeException invalid) {
            throw failure();
        }
    }

    private LocalDate date(boolean isStrict) {
        int length = LocalDate.of(fields[0], fields[1], 1).lengthOfMonth();
        return LocalDate.of(fields[0], fields[1], isStrict || fields[2] > 31 ? fields[2] : Math.min(fields[2], length));
    }

    private void readField(PatternCursor cursor) {
        int field = LETTERS.indexOf(cursor.letter == 'u' ? 'y' : cursor.letter);
        int width = cursor.width;
        boolean isSigned = text.startsWith("-", position) || text.startsWith("+", position);
        if (field < 0 || fields[field] != ABSENT || width == 1 && cursor.isBeforeLetter()
                || (field == 0 ? width % 2 == 1 : width > 2) || isSigned && (field == 0 || width == 1)) {
            throw Host.unsupported("parsing `" + cursor.literal.repeat(width) + "` here");
        }
        int start = position;
        int value = 0;
        while (position < text.length() && (width == 1 || position < start + width)) {
            char c = text.charAt(position);
            if (c < '0' || c > '9') break;
            if (position++ == start + 9) throw Host.unsupported("parsing ten digits in a date");
            value = value * 10 + (c - '0');
        }
        if (position < start + width || cursor.letter == 'y' && width == 4 && value == 0) throw failure();
        fields[field] = field == 0 && width == 2 ? 2000 + value : value;
    }
}
