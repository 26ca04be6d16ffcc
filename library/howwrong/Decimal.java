package howwrong;

/** A non-negative number as decimal digits, for rounding and printing. */
public final class Decimal {
    /** How many digits stand before the point. It may be negative, or more than there are. */
    public int point;
    /** How many digits there are. Neither the first nor the last is zero. */
    public int count;
    private final char[] digits;

    /** Reads a number as Java prints it. A sign is ignored. */
    public Decimal(String text) {
        digits = new char[text.value.length];
        boolean isFraction = false;
        for (int i = 0; i < digits.length; i++) {
            char c = text.value[i];
            if (c == 'E') {
                point += Integer.parseInt(text.substring(i + 1));
                break;
            } else if (c == '.') {
                isFraction = true;
            } else if (c == '0' && count == 0) {
                if (isFraction) point--;
            } else if (c != '-') {
                digits[count++] = c;
                if (!isFraction) point++;
            }
        }
        truncate(count);
    }

    /** The digit at a position counted from the first. Outside the digits it is zero. */
    public char digit(int position) {
        return position >= 0 && position < count ? digits[position] : '0';
    }

    public String digits(int from, int to) {
        if (from >= 0 && to <= count) return String.part(digits, from, to);
        char[] chars = new char[to - from];
        for (int i = from; i < to; i++) chars[i - from] = digit(i);
        return String.part(chars, 0, chars.length);
    }

    public void roundHalfUp(int kept) {
        if (digit(kept) >= '5') {
            roundUp(kept);
        } else {
            truncate(kept);
        }
    }

    public void truncate(int kept) {
        count = Math.max(Math.min(count, kept), 0);
        while (count > 0 && digits[count - 1] == '0') count--;
        if (count == 0) point = 0;
    }

    /** Drops the digits from {@code kept} on, of which there are some, and adds one in the last place left. */
    public void roundUp(int kept) {
        count = kept;
        while (count > 0 && digits[count - 1] == '9') count--;
        if (count > 0) {
            digits[count - 1]++;
        } else {
            point += 1 - count;
            count = 1;
            digits[0] = '1';
        }
    }

    /** Puts a comma before each {@code size} digits, counted from the right. */
    public static String grouped(String whole, int size) {
        for (int at = whole.length() - size; at > 0; at -= size) {
            whole = whole.substring(0, at) + "," + whole.substring(at);
        }
        return whole;
    }
}
