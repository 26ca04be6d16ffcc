package java.lang;

import java.io.Serializable;

public final class StringBuilder extends AbstractStringBuilder<StringBuilder>
        implements Serializable, Comparable<StringBuilder>, CharSequence {
    public StringBuilder() {}

    public StringBuilder(int capacity) {
        super(capacity);
    }

    public StringBuilder(String text) {
        super(text);
    }

    public StringBuilder(CharSequence text) {
        append(text, 0, text.length());
    }

    @Override
    public int compareTo(StringBuilder other) {
        return text().compareTo(other.text());
    }

    @Override
    public String toString() {
        return String.part(chars, 0, count);
    }
}
