package howwrong;

import java.util.InputMismatchException;

/** Which tokens a {@code Scanner} takes as numbers. Each test gives the text to parse, or {@code null}. */
public final class ScannedNumbers {
    private ScannedNumbers() {}

    public static String integer(String token) {
        if (Classes.areRunning() && Numerals.isPrintedWhole(token)) return token;
        char[] chars = token.value;
        if (chars.length == 0) return null;
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            if (c >= '0' && c <= '9' || i == 0 && chars.length > 1 && (c == '-' || c == '+')) continue;
            String plain = ungrouped(token);
            return plain == null ? null : integer(plain);
        }
        return token;
    }

    public static String floating(String token) {
        if (Classes.areRunning() && (Numerals.isPrintedWhole(token) || Classes.isDouble(token.value))) return token;
        if (Numerals.isDecimal(token)) return token;
        String body = token.startsWith("-") || token.startsWith("+") ? token.substring(1) : token;
        if (body.equals("NaN") || body.equals("Infinity")) return token;
        if (body.startsWith("0x") || body.startsWith("0X") || body.equals("\u221e")) {
            throw Host.unsupported("scanning a number of this form");
        }
        String plain = ungrouped(token);
        return plain != null && Numerals.isDecimal(plain) ? plain : null;
    }

    /** The token without its commas, if it starts with a number like 12,345,678 and has no others. */
    private static String ungrouped(String token) {
        for (char c : token.value) {
            if (c >= 128 && Unicode.isDigit(c)) throw Host.unsupported("scanning digits that are not ASCII");
        }
        boolean isGrouped = token.indexOf(',') > 0 && token.matches("[-+]?[1-9]\\d?\\d?(?:,\\d\\d\\d)+(?:[.eE][^,]*)?");
        return isGrouped ? token.replace(",", "") : null;
    }

    /** Parses an integer of the type whose largest value is {@code max}. */
    public static long parse(String digits, long max) {
        try {
            if (max == Long.MAX_VALUE) return Numerals.parseLong(digits, 10);
            return max == Integer.MAX_VALUE ? Numerals.parseInt(digits, 10)
                : Numerals.parseSmall(digits, 10, (int) max);
        } catch (NumberFormatException tooLarge) {
            throw new InputMismatchException(tooLarge.getMessage());
        }
    }
}
