package howwrong;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.IllegalFormatCodePointException;
import java.util.IllegalFormatConversionException;

/** Turns one argument into text, as a specifier says. */
final class FormatConversion {
    private final FormatSpecifier specifier;
    private final boolean isWanted;

    FormatConversion(FormatSpecifier specifier, boolean isWanted) {
        this.specifier = specifier;
        this.isWanted = isWanted;
    }

    String apply(Object argument) {
        char conversion = specifier.conversion;
        if (conversion == 'n') return "\n";
        if (conversion == '%') return text("%");
        if (conversion == 'b') return text("" + (argument instanceof Boolean ? argument : argument != null));
        if (conversion == 's') specifier.forbid("#");
        if (argument == null) return text("null");
        return switch (conversion) {
            case 's' -> text(argument.toString());
            case 'h' -> text(Integer.toHexString(argument.hashCode()));
            case 'c' -> text(character(argument));
            case 'd', 'o', 'x' -> integer(argument);
            default -> floating(argument);
        };
    }

    private IllegalFormatConversionException mismatch(Object argument) {
        return new IllegalFormatConversionException(specifier.conversion, argument.getClass());
    }

    private String text(String text) {
        if (text == null) throw Host.unsupported("formatting an object whose toString() returns null");
        if (!isWanted) return "";
        int most = specifier.precision;
        return finish(most >= 0 && most < text.length() ? text.substring(0, most) : text);
    }

    private String finish(String text) {
        if (specifier.isUpperCase) text = text.toUpperCase();
        if (specifier.width < 0 || specifier.width <= text.length()) return text;
        String spaces = " ".repeat(specifier.width - text.length());
        return specifier.has('-') ? text + spaces : spaces + text;
    }

    private String character(Object argument) {
        if (argument instanceof Character) return argument.toString();
        if (!(argument instanceof Integer || argument instanceof Short || argument instanceof Byte)) {
            throw mismatch(argument);
        }
        int codePoint = ((Number) argument).intValue();
        if (codePoint < 0 | codePoint > 0x10ffff) throw new IllegalFormatCodePointException(codePoint);
        return Character.toString(codePoint);
    }

    /** The size of a boxed integer, or 0 for anything else. */
    private static int bitsOf(Object argument) {
        if (argument instanceof Integer) return 32;
        if (argument instanceof Long) return 64;
        return argument instanceof Short ? 16 : argument instanceof Byte ? 8 : 0;
    }

    private String integer(Object argument) {
        int bits = bitsOf(argument);
        if (bits == 0 && !(argument instanceof BigInteger)) throw mismatch(argument);
        if (specifier.conversion == 'd') return isWanted ? signed(argument.toString()) : "";
        boolean isHex = specifier.conversion == 'x';
        String prefix = !specifier.has('#') ? "" : isHex ? "0x" : "0";
        if (bits == 0) {
            BigInteger value = (BigInteger) argument;
            return number(value.signum() < 0, prefix, value.abs().toString(isHex ? 16 : 8));
        }
        specifier.forbid("( +");
        long unsigned = ((Number) argument).longValue() & -1L >>> 64 - bits;
        return isWanted ? number(false, prefix, Numerals.unsigned(unsigned, isHex ? 4 : 3)) : "";
    }

    private String floating(Object argument) {
        if (!(argument instanceof Double || argument instanceof Float)) return bigDecimal(argument);
        if (!isWanted) return "";
        double value = ((Number) argument).doubleValue();
        if (value != value) return finish("NaN");
        boolean isNegative = Double.doubleToLongBits(value) < 0;
        double size = Math.abs(value);
        if (size > Double.MAX_VALUE) return finish(opening(isNegative) + "Infinity" + closing(isNegative));
        int places = specifier.precision < 0 ? 6 : specifier.precision;
        String digits = switch (specifier.conversion) {
            case 'f' -> Host.fixed(size, places) + barePoint(places);
            case 'e' -> scientific(size, places);
            case 'g' -> general(size, Math.max(places, 1));
            default -> throw Host.unsupported("the format %a");
        };
        return number(isNegative, "", digits);
    }

    private String bigDecimal(Object argument) {
        if (!(argument instanceof BigDecimal) || specifier.conversion == 'a') throw mismatch(argument);
        if (specifier.conversion != 'f') throw Host.unsupported("a BigDecimal in scientific notation");
        BigDecimal value = (BigDecimal) argument;
        int places = specifier.precision < 0 ? 6 : specifier.precision;
        String digits = value.abs().setScale(places, RoundingMode.HALF_UP).toPlainString();
        return number(value.signum() < 0, "", digits + barePoint(places));
    }

    private String barePoint(int places) {
        return places == 0 && specifier.has('#') ? "." : "";
    }

    private String scientific(double size, int places) {
        Decimal decimal = new Decimal("" + size);
        decimal.roundHalfUp(places + 1);
        int exponent = size == 0 ? 0 : decimal.point - 1;
        String fraction = places == 0 ? barePoint(0) : "." + decimal.digits(1, places + 1);
        String sign = exponent < 0 ? "e-" : "e+";
        return decimal.digits(0, 1) + fraction + sign + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }

    private String general(double size, int significant) {
        Decimal decimal = new Decimal("" + size);
        decimal.roundHalfUp(significant);
        int point = size == 0 ? 1 : decimal.point;
        if (point < -3 || point > significant) return scientific(size, significant - 1);
        return Host.fixed(size, significant - point);
    }

    private String signed(String digits) {
        boolean isNegative = digits.startsWith("-");
        return number(isNegative, "", isNegative ? digits.substring(1) : digits);
    }

    private String number(boolean isNegative, String prefix, String digits) {
        if (specifier.has(',')) {
            int whole = 0;
            while (whole < digits.length() && Character.isDigit(digits.charAt(whole))) whole++;
            digits = Decimal.grouped(digits.substring(0, whole), 3) + digits.substring(whole);
        }
        String before = opening(isNegative) + prefix;
        String after = digits + closing(isNegative);
        int missing = specifier.has('0') ? specifier.width - before.length() - after.length() : 0;
        return finish(before + "0".repeat(Math.max(missing, 0)) + after);
    }

    private String opening(boolean isNegative) {
        if (isNegative) return specifier.has('(') ? "(" : "-";
        return specifier.has('+') ? "+" : specifier.has(' ') ? " " : "";
    }

    private String closing(boolean isNegative) {
        return isNegative && specifier.has('(') ? ")" : "";
    }
}
