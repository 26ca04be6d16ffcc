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
        return text().compareTo(other.text());
    }

    @Override
    public String toString() {
        // Only the first of several calls in a row gives the literal.
        if (count == 0 && wasPrinted) return new String();
        wasPrinted = true;
        return text();
    }
}
