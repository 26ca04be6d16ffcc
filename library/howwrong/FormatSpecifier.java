package howwrong;

import java.util.DuplicateFormatFlagsException;
import java.util.FormatFlagsConversionMismatchException;
import java.util.IllegalFormatFlagsException;
import java.util.IllegalFormatPrecisionException;
import java.util.IllegalFormatWidthException;
import java.util.MissingFormatWidthException;
import java.util.UnknownFormatConversionException;

/** One {@code %[position$][flags][width][.precision]conversion}, read and checked. A missing number is -1. */
final class FormatSpecifier {
    private static final String FLAGS = "-#+ 0,(<";

    final String textBefore;
    final int position;
    final int width;
    final int precision;
    /** In lower case. */
    final char conversion;
    final boolean isUpperCase;
    int end;
    FormatSpecifier next;
    private final String format;
    private final String flags;

    FormatSpecifier(String textBefore, String format, int percent) {
        this.textBefore = textBefore;
        this.format = format;
        end = percent + 1;
        int leading = readNumber();
        boolean hasPosition = leading >= 0 && peek() == '$';
        position = hasPosition ? leading : -1;
        int flagsStart = hasPosition ? end + 1 : percent + 1;
        end = flagsStart;
        while (FLAGS.indexOf(peek()) >= 0) end++;
        flags = format.substring(flagsStart, end);
        width = readNumber();
        boolean hasPoint = peek() == '.';
        if (hasPoint) end++;
        precision = hasPoint ? readNumber() : -1;

        char letter = peek();
        if (hasPoint && precision < 0 || !isConversion(letter)) {
            int after = Math.min(percent + 1, format.length() - 1);
            throw new UnknownFormatConversionException(format.substring(after, after + 1));
        }
        end++;
        if (position == 0) throw Host.unsupported("a format's argument number 0");
        if ((letter == 't' || letter == 'T') && isConversion(peek())) throw Host.unsupported("formatting dates");
        for (int i = 0; i < flags.length(); i++) {
            if (flags.indexOf(flags.charAt(i)) < i) throw new DuplicateFormatFlagsException("" + flags.charAt(i));
        }
        if ("sdfn%cbxoegahSCBXEGAH".indexOf(letter) < 0) throw new UnknownFormatConversionException("" + letter);
        conversion = Character.toLowerCase(letter);
        isUpperCase = conversion != letter;
        check();
    }

    private static boolean isConversion(char c) {
        return c == '%' || c < 128 && Character.isLetter(c);
    }

    private char peek() {
        return end < format.value.length ? format.value[end] : '\0';
    }

    private int readNumber() {
        int number = -1;
        for (char c = peek(); c >= '0' && c <= '9'; c = peek()) {
            number = Math.max(number, 0) * 10 + (c - '0');
            if (number > 1 << 24) throw Host.unsupported("a format with a width of millions");
            end++;
        }
        return number;
    }

    boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    private void check() {
        switch (conversion) {
            case 's', 'b', 'h' -> {
                if (conversion != 's') forbid("#");
                requireWidthWith('-');
                forbid("+ 0,(");
            }
            case 'c' -> {
                forbidPrecision();
                forbid("#+ 0,(");
                requireWidthWith('-');
            }
            case 'n', '%' -> checkWithoutArgument();
            default -> checkNumeric();
        }
    }

    private void checkWithoutArgument() {
        forbidPrecision();
        if (conversion == 'n' && width >= 0) throw new IllegalFormatWidthException(width);
        if (!flags.isEmpty() && !(conversion == '%' && flags.equals("-"))) throw illegalFlags();
        requireWidthWith('-');
    }

    private void checkNumeric() {
        requireWidthWith('-');
        requireWidthWith('0');
        if (has('+') && has(' ') || has('-') && has('0')) throw illegalFlags();
        if (conversion == 'd' || conversion == 'o' || conversion == 'x') forbidPrecision();
        if (conversion == 'd' || conversion == 'g') {
            forbid("#");
        } else if (conversion != 'f') {
            forbid(conversion == 'a' ? "(," : ",");
        }
    }

    void forbid(String forbidden) {
        for (char flag : forbidden.value) {
            if (has(flag)) throw new FormatFlagsConversionMismatchException("" + flag, conversion);
        }
    }

    private void forbidPrecision() {
        if (precision >= 0) throw new IllegalFormatPrecisionException(precision);
    }

    private void requireWidthWith(char flag) {
        if (width < 0 && has(flag)) throw new MissingFormatWidthException(toString());
    }

    private IllegalFormatFlagsException illegalFlags() {
        return new IllegalFormatFlagsException(isUpperCase ? String.unknown() : sortedFlags());
    }

    private String sortedFlags() {
        String sorted = "";
        for (char flag : FLAGS.value) {
            if (has(flag)) sorted += flag;
        }
        return sorted;
    }

    @Override
    public String toString() {
        return "%" + sortedFlags() + (position > 0 && !has('<') ? position + "$" : "") + (width >= 0 ? "" + width : "")
            + (precision >= 0 ? "." + precision : "") + (isUpperCase ? Character.toUpperCase(conversion) : conversion);
    }
}
