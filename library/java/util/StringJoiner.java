package java.util;

public final class StringJoiner {
    private final String delimiter;
    private final String prefix;
    private final String suffix;
    private final StringBuilder items = new StringBuilder();
    private boolean hasItems;
    private String emptyValue;

    public StringJoiner(CharSequence delimiter) {
        this(delimiter, "", "");
    }

    public StringJoiner(CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
        if (prefix == null) throw new NullPointerException("The prefix must not be null");
        if (delimiter == null) throw new NullPointerException("The delimiter must not be null");
        if (suffix == null) throw new NullPointerException("The suffix must not be null");
        this.prefix = prefix.toString();
        this.delimiter = delimiter.toString();
        this.suffix = suffix.toString();
    }

    public StringJoiner setEmptyValue(CharSequence text) {
        if (text == null) throw new NullPointerException("The empty value must not be null");
        emptyValue = text.toString();
        return this;
    }

    public StringJoiner add(CharSequence item) {
        String text = String.valueOf(item);
        if (hasItems) items.append(delimiter);
        items.append(text);
        hasItems = true;
        return this;
    }

    public StringJoiner merge(StringJoiner other) {
        if (other == null) throw new NullPointerException();
        return other.hasItems ? add(other.items) : this;
    }

    public int length() {
        return toString().length();
    }

    @Override
    public String toString() {
        if (hasItems) return prefix + items + suffix;
        if (emptyValue != null) return emptyValue;
        return prefix + suffix;
    }
}
