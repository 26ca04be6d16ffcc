package howwrong;

/** The everyday format specifiers, on arguments that can neither throw nor run a program's own code. */
public final class QuickFormat {
    private static final String SPACES = "                                                                ";
    private static final String ZEROS = "0000000000000000000000000000000000000000000000000000000000000000";

    private QuickFormat() {}

    /** Returns {@code null} where {@link Format} is needed. If the text is not wanted, it only checks. */
    public static String attempt(String format, Object[] arguments, boolean isWanted) {
        if (arguments == null) return null;
        char[] chars = format.value;
        int length = chars.length;
        String text = "";
        boolean mayBeEmpty = true;
        int used = 0;
        int start = 0;
        for (int i = 0; i < length; i++) {
            if (chars[i] != '%') continue;
            if (i + 1 == length) return null;
            String before = isWanted ? String.part(chars, start, i) : "";
            mayBeEmpty &= i == start;
            char c = chars[++i];
            if (c == 'n' || c == '%') {
                if (isWanted) text = text + before + (c == 'n' ? '\n' : '%');
                start = i + 1;
                continue;
            }

            char flag = ' ';
            int width = 0;
            int places = -1;
            if (c <= '9') {
                if (c == '-' || c == '0') flag = chars[i++];
                if (i < length && chars[i] == '0') return null;
                for (; i < length && chars[i] >= '0' && chars[i] <= '9'; i++) {
                    width = width * 10 + (chars[i] - '0');
                    if (width > 64) return null;
                }
                if (i + 2 < length && chars[i] == '.' && chars[i + 1] >= '0' && chars[i + 1] <= '9') {
                    places = chars[i + 1] - '0';
                    i += 2;
                }
                if (i == length || flag != ' ' && width == 0) return null;
                c = chars[i];
            }
            if (used == arguments.length || flag == '0' && c != 'd' || places >= 0 && c != 'f') return null;

            String piece = convert(c, arguments[used++], places, isWanted);
            if (piece == null) return null;
            if (isWanted) text = text + before + (width == 0 ? piece : pad(piece, width, flag));
            mayBeEmpty &= c == 's';
            start = i + 1;
        }
        if (!isWanted) return "";
        if (start < length) return text + String.part(chars, start, length);
        return mayBeEmpty && text.isEmpty() ? "" : text;
    }

    private static String convert(char conversion, Object argument, int places, boolean isWanted) {
        if (conversion == 'd' || conversion == 's') {
            if (argument instanceof Integer) return isWanted ? "" + ((Integer) argument).intValue() : "";
            if (conversion == 's' && argument instanceof String) return (String) argument;
            if (argument instanceof Long) return isWanted ? "" + ((Long) argument).longValue() : "";
        } else if (conversion == 'f') {
            if (argument instanceof Double || argument instanceof Float) {
                return isWanted ? fixed(((Number) argument).doubleValue(), places < 0 ? 6 : places) : "";
            }
        } else if (conversion == 'c' && argument instanceof Character) {
            return argument.toString();
        }
        return null;
    }

    private static String fixed(double value, int places) {
        if (Classes.areRunning() && Classes.isWhole(value)) {
            return (int) value + (places == 0 ? "" : "." + String.part(ZEROS.value, 0, places));
        }
        if (!(Math.abs(value) <= Double.MAX_VALUE)) return "" + value;
        return Double.doubleToLongBits(value) < 0 ? "-" + Host.fixed(-value, places) : Host.fixed(value, places);
    }

    private static String pad(String piece, int width, char flag) {
        int missing = width - piece.value.length;
        if (missing <= 0) return piece;
        if (flag == '-') return piece + String.part(SPACES.value, 0, missing);
        if (flag == ' ') return String.part(SPACES.value, 0, missing) + piece;
        String zeros = String.part(ZEROS.value, 0, missing);
        return piece.value[0] == '-' ? "-" + zeros + piece.substring(1) : zeros + piece;
    }
}
