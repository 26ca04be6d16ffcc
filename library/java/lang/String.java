package java.lang;

import howwrong.Classes;
import howwrong.Delimiter;
import howwrong.Delimiter.LastTrim;
import howwrong.Format;
import howwrong.Host;
import howwrong.QuickFormat;
import howwrong.Unicode;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

public final class String implements Serializable, Comparable<String>, CharSequence, StringConstants {
    /** Not in the JDK: public so that the rest of the library can read it without a call. */
    public final char[] value;

    public String() {
        value = new char[0];
    }

    public String(String original) {
        value = original.value;
    }

    public String(char[] chars) {
        value = (char[]) Host.slice(chars, 0, chars.length);
    }

    public String(char[] chars, int offset, int count) {
        checkCount(offset, count, chars.length);
        value = (char[]) Host.slice(chars, offset, count);
    }

    public String(byte[] bytes) {
        value = new char[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] < 0) throw Host.unsupported("decoding bytes that are not ASCII");
            value[i] = (char) bytes[i];
        }
    }

    public String(StringBuilder builder) {
        value = builder.toString().value;
    }

    public String(StringBuffer buffer) {
        value = buffer.toString().value;
    }

    /** Keeps {@code chars} without a copy. The second parameter only tells this constructor from the public one. */
    private String(char[] chars, boolean unused) {
        value = chars;
    }

    /** Not in the JDK: text that differs between JVMs. */
    public static String unknown() {
        return new String(Host.unknownChars(), true);
    }

    /** Not in the JDK: part of an array, unchecked. An empty part is the literal {@code ""}, as most results are. */
    public static String part(char[] chars, int start, int end) {
        // The maximum changes nothing, but spares a symbolic run from proving that the length is not negative.
        return start >= end ? "" : new String((char[]) Host.slice(chars, start, Math.max(end - start, 0)), true);
    }

    /** Not in the JDK: as {@link #part}, of text that {@link Classes#pack} may have made. */
    public static String packedPart(char[] chars, int start, int end) {
        String part = part(chars, start, end);
        return Classes.areRunning() && start < end ? new String(Classes.unpack(part.value), true) : part;
    }

    static void checkRange(int begin, int end, int length) {
        if (begin < 0 | begin > end | end > length) {
            throw new StringIndexOutOfBoundsException("begin {index}, end {end}, length {length}", begin, end, length);
        }
    }

    static void checkCount(int offset, int count, int length) {
        if (offset < 0 | count < 0 | offset > length - count) {
            String wording = "offset {index}, count {end}, length {length}";
            throw new StringIndexOutOfBoundsException(wording, offset, count, length);
        }
    }

    @Override
    public int length() {
        return value.length;
    }

    @Override
    public boolean isEmpty() {
        if (Classes.areRunning() && Classes.hasNumbers(value)) return false;
        return value.length == 0;
    }

    @Override
    public char charAt(int index) {
        char[] chars = value;
        if (index < 0 || index >= chars.length) throw new StringIndexOutOfBoundsException(chars, index);
        return chars[index];
    }

    public int codePointAt(int index) {
        if (index < 0 | index >= value.length) {
            throw new StringIndexOutOfBoundsException("index {index}, length {length}", index, 0, value.length);
        }
        return Character.codePointAt(this, index);
    }

    public int codePointCount(int begin, int end) {
        java.util.Objects.checkFromToIndex(begin, end, value.length);
        int count = end - begin;
        for (int i = begin + 1; i < end; i++) {
            if (Character.isSurrogatePair(value[i - 1], value[i])) count--;
        }
        return count;
    }

    public char[] toCharArray() {
        return (char[]) Host.slice(value, 0, value.length);
    }

    public void getChars(int begin, int end, char[] target, int offset) {
        checkRange(begin, end, value.length);
        checkCount(offset, end - begin, target.length);
        Host.copy(value, begin, target, offset, end - begin);
    }

    public byte[] getBytes() {
        byte[] bytes = new byte[value.length];
        for (int i = 0; i < bytes.length; i++) {
            if (value[i] >= 128) throw Host.unsupported("encoding text that is not ASCII");
            bytes[i] = (byte) value[i];
        }
        return bytes;
    }

    public byte[] getBytes(Charset charset) {
        if (charset == null) throw new NullPointerException();
        return getBytes();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof String && Host.sameItems(value, ((String) other).value);
    }

    public boolean contentEquals(CharSequence other) {
        return equals(other.toString());
    }

    public boolean contentEquals(StringBuffer other) {
        return equals(other.toString());
    }

    public boolean equalsIgnoreCase(String other) {
        if (other == null || other.value.length != value.length) return false;
        if (Classes.areRunning()) return Host.sameItems(withoutCase(value), withoutCase(other.value));
        return compareToIgnoreCase(other) == 0;
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (char c : value) hash = 31 * hash + c;
        return hash;
    }

    @Override
    public int compareTo(String other) {
        char[] left = value;
        char[] right = other.value;
        int common = Math.min(left.length, right.length);
        for (int i = 0; i < common; i++) {
            if (left[i] != right[i]) return left[i] - right[i];
        }
        return left.length - right.length;
    }

    public int compareToIgnoreCase(String other) {
        char[] left = value;
        char[] right = other.value;
        int common = Math.min(left.length, right.length);
        for (int i = 0; i < common; i++) {
            char a = withoutCase(left[i]);
            char b = withoutCase(right[i]);
            if (a != b) return a - b;
        }
        return left.length - right.length;
    }

    private static char[] withoutCase(char[] text) {
        char[] folded = new char[text.length];
        for (int i = 0; i < text.length; i++) folded[i] = withoutCase(text[i]);
        return folded;
    }

    private static char withoutCase(char c) {
        if (c >= 128) return Unicode.withoutCase(c);
        if (Classes.areRunning()) return Classes.inCase(true, c);
        return c >= 'A' & c <= 'Z' ? (char) (c + 32) : c;
    }

    public boolean regionMatches(int offset, String other, int otherOffset, int count) {
        return regionMatches(false, offset, other, otherOffset, count);
    }

    public boolean regionMatches(boolean ignoresCase, int offset, String other, int otherOffset, int count) {
        if (offset < 0 | otherOffset < 0 | (long) offset + count > value.length) return false;
        if ((long) otherOffset + count > other.value.length) return false;
        if (count <= 0) return true;
        String left = part(value, offset, offset + count);
        String right = part(other.value, otherOffset, otherOffset + count);
        return ignoresCase ? left.equalsIgnoreCase(right) : left.equals(right);
    }

    public boolean startsWith(String prefix) {
        return startsWith(prefix, 0);
    }

    public boolean startsWith(String prefix, int offset) {
        if (offset < 0) return false;
        char[] wanted = prefix.value;
        char[] chars = value;
        if (offset > chars.length - wanted.length) return false;
        if (Classes.areRunning()) return Host.sameItems((char[]) Host.slice(chars, offset, wanted.length), wanted);
        for (int i = 0; i < wanted.length; i++) {
            if (chars[offset + i] != wanted[i]) return false;
        }
        return true;
    }

    public boolean endsWith(String suffix) {
        return startsWith(suffix, value.length - suffix.value.length);
    }

    public boolean contains(CharSequence wanted) {
        return indexOf(wanted.toString(), 0) >= 0;
    }

    public int indexOf(int wanted) {
        return indexOf(wanted, 0);
    }

    public int indexOf(int wanted, int from) {
        if (wanted > 0xffff && wanted <= 0x10ffff) return indexOf(Character.toString(wanted), from);
        char[] chars = value;
        for (int i = Math.max(from, 0); i < chars.length; i++) {
            if (chars[i] == wanted) return i;
        }
        return -1;
    }

    public int indexOf(String wanted) {
        return indexOf(wanted, 0);
    }

    public int indexOf(String wanted, int from) {
        char[] chars = value;
        int last = chars.length - wanted.value.length;
        if (last == chars.length) return Math.min(Math.max(from, 0), last);
        char first = wanted.value[0];
        for (int i = Math.max(from, 0); i <= last; i++) {
            if ((Classes.areRunning() || chars[i] == first) && startsWith(wanted, i)) return i;
        }
        return -1;
    }

    public int indexOf(int wanted, int begin, int end) {
        return substring(0, checkedEnd(begin, end)).indexOf(wanted, begin);
    }

    public int indexOf(String wanted, int begin, int end) {
        return substring(0, wanted == null ? 0 : checkedEnd(begin, end)).indexOf(wanted, begin);
    }

    private int checkedEnd(int begin, int end) {
        checkRange(begin, end, value.length);
        return end;
    }

    public int lastIndexOf(int wanted) {
        return lastIndexOf(wanted, value.length);
    }

    public int lastIndexOf(int wanted, int from) {
        if (wanted > 0xffff && wanted <= 0x10ffff) return lastIndexOf(Character.toString(wanted), from);
        char[] chars = value;
        for (int i = Math.min(from, chars.length - 1); i >= 0; i--) {
            if (chars[i] == wanted) return i;
        }
        return -1;
    }

    public int lastIndexOf(String wanted) {
        return lastIndexOf(wanted, value.length);
    }

    public int lastIndexOf(String wanted, int from) {
        for (int i = Math.min(from, value.length - wanted.value.length); i >= 0; i--) {
            if (startsWith(wanted, i)) return i;
        }
        return -1;
    }

    public String substring(int begin) {
        return substring(begin, value.length);
    }

    public String substring(int begin, int end) {
        int length = value.length;
        if (begin < 0 || begin > end || end > length) checkRange(begin, end, length);
        return end - begin == length ? this : part(value, begin, end);
    }

    @Override
    public CharSequence subSequence(int begin, int end) {
        return substring(begin, end);
    }

    public String concat(String other) {
        return other.isEmpty() ? this : this + other;
    }

    public String repeat(int count) {
        if (count < 0) throw new IllegalArgumentException("count is negative: " + count);
        if (count == 1) return this;
        int length = value.length;
        if (count == 0 | length == 0) return "";
        if (count > Integer.MAX_VALUE / length) throw new OutOfMemoryError(unknown());
        char[] chars = new char[length * count];
        for (int i = 0; i < count; i++) Host.copy(value, 0, chars, i * length, length);
        return new String(chars, true);
    }

    public String trim() {
        char[] chars = Classes.areRunning() ? Classes.pack(value) : value;
        int start = 0;
        while (start < chars.length && chars[start] <= ' ') start++;
        int end = chars.length;
        while (end > 0 && chars[end - 1] <= ' ') end--;
        String trimmed = start == 0 & end == chars.length ? this : packedPart(chars, start, end);
        LastTrim.result = Classes.areRunning() ? null : trimmed;
        LastTrim.source = chars;
        return trimmed;
    }

    public String strip() {
        int end = endOfText();
        return end == 0 ? "" : substring(startOfText(), end);
    }

    public String stripLeading() {
        return substring(startOfText());
    }

    public String stripTrailing() {
        return substring(0, endOfText());
    }

    public boolean isBlank() {
        if (Classes.areRunning() && Classes.hasNumbers(value)) return false;
        return startOfText() == value.length;
    }

    private int startOfText() {
        int start = 0;
        while (start < value.length && Character.isWhitespace(value[start])) start++;
        return start;
    }

    private int endOfText() {
        int end = value.length;
        while (end > 0 && Character.isWhitespace(value[end - 1])) end--;
        return end;
    }

    public String toLowerCase() {
        return shiftCase('A', 'Z', 32);
    }

    public String toUpperCase() {
        return shiftCase('a', 'z', -32);
    }

    public String toLowerCase(Locale locale) {
        if (locale == null) throw new NullPointerException();
        return toLowerCase();
    }

    public String toUpperCase(Locale locale) {
        if (locale == null) throw new NullPointerException();
        return toUpperCase();
    }

    /** Whether an edit should not split a class of inputs to see if it changed anything, which only {@code ==} shows. */
    private static boolean mayAlwaysCopy() {
        return Classes.areRunning() && !Host.comparesReferences();
    }

    private String shiftCase(char first, char last, int shift) {
        char[] chars = toCharArray();
        boolean changed = false;
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            if (c >= 128) return shift > 0 ? Unicode.lowerCase(this) : Unicode.upperCase(this);
            if (mayAlwaysCopy()) {
                chars[i] = Classes.inCase(shift > 0, c);
                changed = true;
            } else if (c >= first && c <= last) {
                chars[i] = (char) (c + shift);
                changed = true;
            }
        }
        return changed ? new String(chars, true) : this;
    }

    public String replace(char target, char replacement) {
        if (target == replacement) return this;
        char[] chars = toCharArray();
        boolean changed = false;
        for (int i = 0; i < chars.length; i++) {
            if (mayAlwaysCopy()) {
                chars[i] = (char) Classes.choose(chars[i] == target, replacement, chars[i]);
                changed = true;
            } else if (chars[i] == target) {
                chars[i] = replacement;
                changed = true;
            }
        }
        return changed ? new String(chars, true) : this;
    }

    public String replace(CharSequence target, CharSequence replacement) {
        String wanted = target.toString();
        String instead = replacement.toString();
        int width = wanted.value.length;
        int newWidth = instead.value.length;
        if (width == 1 && newWidth == 1) return replace(wanted.value[0], instead.value[0]);
        StringBuilder result = new StringBuilder();
        if (width == 0) {
            for (char c : value) result.append(instead).append(c);
            return result.append(instead).toString();
        }
        char first = wanted.value[0];
        boolean changed = false;
        int toSkip = 0;
        for (int i = 0; i < value.length; i++) {
            if (toSkip > 0) {
                toSkip--;
            } else if ((Classes.areRunning() || value[i] == first) && startsWith(wanted, i)) {
                result.append(instead);
                toSkip = width - 1;
                changed = true;
            } else {
                result.append(value[i]);
            }
        }
        return changed ? result.toString() : this;
    }

    public boolean matches(String regex) {
        Delimiter simple = Delimiter.parse(regex);
        return simple != null ? simple.matches(this) : Pattern.matches(regex, this);
    }

    public String replaceAll(String regex, String replacement) {
        Delimiter simple = Delimiter.parse(regex);
        if (simple != null && Delimiter.isPlain(replacement)) return simple.replaceAll(this, replacement);
        return Pattern.compile(regex).matcher(this).replaceAll(replacement);
    }

    public String replaceFirst(String regex, String replacement) {
        return Pattern.compile(regex).matcher(this).replaceFirst(replacement);
    }

    public String[] split(String regex) {
        return split(regex, 0);
    }

    public String[] split(String regex, int limit) {
        Delimiter simple = limit > 0 ? null : Delimiter.parse(regex);
        return simple != null ? simple.split(this, limit < 0) : Pattern.compile(regex).split(this, limit);
    }

    public Stream<String> lines() {
        ArrayList<String> lines = new ArrayList<String>();
        int start = 0;
        for (int i = 0; i < value.length; i++) {
            if (i >= start && (value[i] == '\n' || value[i] == '\r')) {
                lines.add(part(value, start, i));
                start = startsWith("\r\n", i) ? i + 2 : i + 1;
            }
        }
        if (start < value.length) lines.add(part(value, start, value.length));
        return lines.stream();
    }

    public String indent(int count) {
        StringBuilder indented = new StringBuilder();
        for (String line : lines().toList()) {
            int blanks = line.length() - line.stripLeading().length();
            indented.append(count >= 0 ? " ".repeat(count) + line : line.substring(-Math.max(count, -blanks)));
            indented.append('\n');
        }
        return indented.toString();
    }

    public <R> R transform(Function<? super String, ? extends R> change) {
        return change.apply(this);
    }

    @Override
    public IntStream chars() {
        int[] codes = new int[value.length];
        for (int i = 0; i < codes.length; i++) codes[i] = value[i];
        return IntStream.of(codes);
    }

    public IntStream codePoints() {
        for (char c : value) Unicode.refuseSurrogate(c);
        return chars();
    }

    public String intern() {
        return Host.intern(this);
    }

    @Override
    public String toString() {
        return this;
    }

    public static String join(CharSequence delimiter, CharSequence... items) {
        String between = delimiter.toString();
        StringBuilder joined = new StringBuilder();
        for (int i = 0; i < items.length; i++) {
            if (i > 0) joined.append(between);
            joined.append(valueOf(items[i]));
        }
        return new String(joined);
    }

    public static String join(CharSequence delimiter, Iterable<? extends CharSequence> items) {
        if (delimiter == null | items == null) throw new NullPointerException();
        String between = delimiter.toString();
        String before = "";
        StringBuilder joined = new StringBuilder();
        for (CharSequence item : items) {
            joined.append(before).append(valueOf(item));
            before = between;
        }
        return new String(joined);
    }

    public static String format(String format, Object... arguments) {
        String text = QuickFormat.attempt(format, arguments, true);
        if (text != null) return text;
        StringBuilder result = new StringBuilder();
        Format.write(result, format, arguments, true);
        return result.toString();
    }

    public static String format(Locale locale, String format, Object... arguments) {
        return format(format, arguments);
    }

    public String formatted(Object... arguments) {
        return format(this, arguments);
    }

    public static String valueOf(Object value) {
        return value == null ? "null" : value.toString();
    }

    public static String valueOf(char[] chars) {
        return new String(chars);
    }

    public static String valueOf(char[] chars, int offset, int count) {
        return new String(chars, offset, count);
    }

    public static String copyValueOf(char[] chars) {
        return new String(chars);
    }

    public static String copyValueOf(char[] chars, int offset, int count) {
        return new String(chars, offset, count);
    }

    public static String valueOf(boolean value) {
        return value ? "true" : "false";
    }

    public static String valueOf(char value) {
        return "" + value;
    }

    public static String valueOf(int value) {
        return "" + value;
    }

    public static String valueOf(long value) {
        return "" + value;
    }

    public static String valueOf(float value) {
        return Float.toString(value);
    }

    public static String valueOf(double value) {
        return Double.toString(value);
    }
}
