package java.lang;

import howwrong.Host;

/** All that the two builders share. Each method returns the builder itself, as a {@code B}. */
@SuppressWarnings("unchecked")
abstract class AbstractStringBuilder<B extends AbstractStringBuilder<B>> implements Appendable, CharSequence {
    /** Enough that most builders never grow. It is not the JDK's capacity, which is why that is not modelled. */
    private static final int ROOM = 64;
    private static final int MOST_ROOM = 1 << 26;

    char[] chars;
    int count;
    /** Whether a {@code StringBuffer} has been made a string since it could last have become empty. */
    boolean wasPrinted;

    AbstractStringBuilder() {
        chars = new char[ROOM];
    }

    AbstractStringBuilder(int capacity) {
        if (capacity < 0) throw new NegativeArraySizeException("" + capacity);
        ensureCapacity(capacity);
        chars = new char[ROOM];
    }

    AbstractStringBuilder(String text) {
        count = text.value.length;
        chars = (char[]) Host.slice(text.value, 0, count + ROOM);
    }

    final String text() {
        return String.part(chars, 0, count);
    }

    private void grow(int needed) {
        chars = (char[]) Host.slice(chars, 0, Math.max(needed, 2 * chars.length));
    }

    private void checkIndex(int index) {
        if (index < 0 || index >= count) {
            throw new StringIndexOutOfBoundsException("index {index}, length {length}", index, 0, count);
        }
    }

    private static void checkRange(int start, int end, int length) {
        if (start < 0 | start > end | end > length) {
            throw new StringIndexOutOfBoundsException("start {index}, end {end}, length {length}", start, end, length);
        }
    }

    private static void checkArgumentRange(int start, int end, int length) {
        if (start < 0 | start > end | end > length) {
            String wording = "start {index}, end {end}, length {length}";
            throw new IndexOutOfBoundsException(
                    new StringIndexOutOfBoundsException(wording, start, end, length).getMessage());
        }
    }

    /** Puts {@code text} in place of a valid range. */
    private B splice(int start, int end, char[] text) {
        int newCount = count - (end - start) + text.length;
        if (newCount > chars.length) grow(newCount);
        Host.copy(chars, end, chars, start + text.length, count - end);
        Host.copy(text, 0, chars, start, text.length);
        count = newCount;
        wasPrinted = false;
        return (B) this;
    }

    @Override
    public int length() {
        return count;
    }

    @Override
    public char charAt(int index) {
        checkIndex(index);
        return chars[index];
    }

    public void setCharAt(int index, char c) {
        checkIndex(index);
        chars[index] = c;
    }

    public void setLength(int length) {
        if (length < 0) throw new StringIndexOutOfBoundsException(length);
        if (length > count) {
            splice(count, count, new char[length - count]);
        } else {
            count = length;
            wasPrinted = false;
        }
    }

    public void ensureCapacity(int capacity) {
        if (capacity > MOST_ROOM) throw Host.unsupported("a builder whose capacity may not fit in memory");
    }

    public void trimToSize() {}

    @Override
    public B append(char c) {
        int at = count;
        if (at >= chars.length) grow(0);
        chars[at] = c;
        count = at + 1;
        return (B) this;
    }

    public B append(String text) {
        char[] added = (text == null ? "null" : text).value;
        int newCount = count + added.length;
        if (newCount > chars.length) grow(newCount);
        Host.copy(added, 0, chars, count, added.length);
        count = newCount;
        wasPrinted = false;
        return (B) this;
    }

    public B append(Object value) {
        return append(String.valueOf(value));
    }

    public B append(StringBuffer text) {
        return append(String.valueOf(text));
    }

    @Override
    public B append(CharSequence text) {
        if (text == null || text instanceof String) return append((String) text);
        if (text instanceof AbstractStringBuilder<?> builder) return append(builder.text());
        return append(text, 0, text.length());
    }

    @Override
    public B append(CharSequence text, int start, int end) {
        if (text == null) text = "null";
        checkArgumentRange(start, end, text.length());
        for (int i = start; i < end; i++) append(text.charAt(i));
        return (B) this;
    }

    public B append(char[] text) {
        return splice(count, count, text);
    }

    public B append(char[] text, int offset, int length) {
        checkArgumentRange(offset, offset + length, text.length);
        return append(String.part(text, offset, offset + length));
    }

    public B append(boolean value) {
        return append("" + value);
    }

    public B append(int value) {
        return append("" + value);
    }

    public B append(long value) {
        return append("" + value);
    }

    public B append(float value) {
        return append("" + value);
    }

    public B append(double value) {
        return append("" + value);
    }

    public B appendCodePoint(int codePoint) {
        return append(Character.toChars(codePoint));
    }

    public B insert(int offset, char[] text) {
        if (offset < 0 || offset > count) {
            throw new StringIndexOutOfBoundsException("offset {index}, length {length}", offset, 0, count);
        }
        return splice(offset, offset, text);
    }

    public B insert(int offset, String text) {
        return insert(offset, (text == null ? "null" : text).value);
    }

    public B insert(int offset, CharSequence text) {
        if (text == this) throw Host.unsupported("inserting a builder into itself");
        return insert(offset, String.valueOf(text));
    }

    public B insert(int offset, Object value) {
        return insert(offset, String.valueOf(value));
    }

    public B insert(int offset, boolean value) {
        return insert(offset, "" + value);
    }

    public B insert(int offset, char value) {
        return insert(offset, "" + value);
    }

    public B insert(int offset, int value) {
        return insert(offset, "" + value);
    }

    public B insert(int offset, long value) {
        return insert(offset, "" + value);
    }

    public B insert(int offset, float value) {
        return insert(offset, "" + value);
    }

    public B insert(int offset, double value) {
        return insert(offset, "" + value);
    }

    public B delete(int start, int end) {
        return replace(start, end, "");
    }

    public B deleteCharAt(int index) {
        checkIndex(index);
        count--;
        wasPrinted = false;
        Host.copy(chars, index + 1, chars, index, count - index);
        return (B) this;
    }

    public B replace(int start, int end, String text) {
        end = Math.min(end, count);
        checkRange(start, end, count);
        return splice(start, end, text.value);
    }

    public B reverse() {
        char[] to = chars;
        char[] from = (char[]) Host.slice(to, 0, count);
        int last = count - 1;
        boolean mayHavePairs = false;
        for (int i = 0; i <= last; i++) {
            to[i] = from[last - i];
            mayHavePairs |= from[i] >= 0xd800;
        }
        wasPrinted = false;
        if (mayHavePairs) mendSurrogatePairs();
        return (B) this;
    }

    private void mendSurrogatePairs() {
        for (int i = 1; i < count; i++) {
            char low = chars[i - 1];
            if (Character.isSurrogatePair(chars[i], low)) {
                chars[i - 1] = chars[i];
                chars[i++] = low;
            }
        }
    }

    public String substring(int start) {
        return substring(start, count);
    }

    public String substring(int start, int end) {
        checkRange(start, end, count);
        return String.part(chars, start, end);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return substring(start, end);
    }

    public int indexOf(String wanted) {
        return text().indexOf(wanted);
    }

    public int indexOf(String wanted, int from) {
        return text().indexOf(wanted, from);
    }

    public int lastIndexOf(String wanted) {
        return text().lastIndexOf(wanted);
    }

    public int lastIndexOf(String wanted, int from) {
        return text().lastIndexOf(wanted, from);
    }

    @Override
    public abstract String toString();

    public B repeat(int codePoint, int count) {
        if (count < 0) throw new IllegalArgumentException("count is negative: " + count);
        return count == 0 ? (B) this : repeat(Character.toString(codePoint), count);
    }

    public B repeat(CharSequence text, int count) {
        if (count < 0) throw new IllegalArgumentException("count is negative: " + count);
        return append(String.valueOf(text).repeat(count));
    }

    public void getChars(int begin, int end, char[] target, int offset) {
        if (begin < 0 | begin > end | end > count | offset < 0 || offset > target.length - (end - begin)) {
            throw Host.unsupported("`getChars` out of a builder's bounds");
        }
        Host.copy(chars, begin, target, offset, end - begin);
    }
}
