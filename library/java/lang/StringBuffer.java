package java.lang;

import java.io.Serializable;

public final class StringBuffer extends AbstractStringBuilder<StringBuffer>
        implements Serializable, Comparable<StringBuffer>, CharSequence {
    public StringBuffer() {}

    public StringBuffer(int capacity) {
        super(capacity);
    }

    public StringBuffer(String text) {
        super(text);
    }

    public StringBuffer(CharSequence text) {
        append(text, 0, text.length());
    }

    @Override
    public int compareTo(StringBuffer other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public String toString() {
        return new String(chars, 0, count);
    }
}
