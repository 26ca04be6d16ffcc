/** Text, or just a digest of it: text whose length is unknown would cost a symbolic run more than the call it tests. */
final class Log {
    private final StringBuilder text;
    private long digest;

    Log(boolean isDigest) {
        text = isDigest ? null : new StringBuilder();
    }

    Log append(long value) {
        if (text == null) {
            digest = digest * 1000003 + value + 1;
        } else {
            text.append(value);
        }
        return this;
    }

    Log append(char c) {
        if (text == null) return append((long) c);
        text.append(c);
        return this;
    }

    Log append(Object value) {
        if (text != null) {
            text.append(value);
        } else if (value instanceof Integer || value instanceof Long) {
            append(((Number) value).longValue());
        } else {
            append(String.valueOf(value).hashCode());
        }
        return this;
    }

    Log append(boolean value) {
        return append(value ? 'T' : 'F');
    }

    @Override
    public String toString() {
        if (text != null) return text.toString();
        char[] letters = new char[16];
        for (int i = 0; i < letters.length; i++) letters[i] = (char) ('a' + (digest >>> 4 * i & 15));
        return new String(letters);
    }
}
