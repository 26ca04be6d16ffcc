package java.util;

import howwrong.Host;
import howwrong.Unicode;

public class StringTokenizer implements Enumeration<Object> {
    private final String text;
    private final boolean returnsDelimiters;
    /** {@code null} for the default, which is tested without a loop. */
    private char[] delimiters;
    private int position;

    public StringTokenizer(String text) {
        this.text = text.toString();
        returnsDelimiters = false;
    }

    public StringTokenizer(String text, String delimiters) {
        this(text, delimiters, false);
    }

    public StringTokenizer(String text, String delimiters, boolean returnsDelimiters) {
        this.text = text.toString();
        this.returnsDelimiters = returnsDelimiters;
        use(delimiters);
    }

    private void use(String chosen) {
        if (chosen == null) throw Host.unsupported("a StringTokenizer with null delimiters");
        for (char c : chosen.value) Unicode.refuseSurrogate(c);
        delimiters = chosen.value;
    }

    private boolean isDelimiter(char c) {
        if (delimiters == null) return c <= ' ' && (c == ' ' | c == '\t' | c == '\n' | c == '\r' | c == '\f');
        boolean found = false;
        for (char delimiter : delimiters) found |= c == delimiter;
        return found;
    }

    private int nextStart() {
        char[] chars = text.value;
        int at = position;
        while (!returnsDelimiters && at < chars.length && isDelimiter(chars[at])) at++;
        return at;
    }

    public boolean hasMoreTokens() {
        return nextStart() < text.value.length;
    }

    public String nextToken() {
        char[] chars = text.value;
        int start = nextStart();
        position = start;
        if (start == chars.length) throw new NoSuchElementException();
        int end = start;
        while (end < chars.length && !isDelimiter(chars[end])) end++;
        position = Math.max(end, start + 1);
        return text.substring(start, position);
    }

    public String nextToken(String delimiters) {
        use(delimiters);
        return nextToken();
    }

    @Override
    public boolean hasMoreElements() {
        return hasMoreTokens();
    }

    @Override
    public Object nextElement() {
        return nextToken();
    }

    public int countTokens() {
        char[] chars = text.value;
        int count = 0;
        boolean inToken = false;
        for (int i = position; i < chars.length; i++) {
            boolean isText = !isDelimiter(chars[i]);
            if (isText ? !inToken : returnsDelimiters) count++;
            inToken = isText;
        }
        return count;
    }
}
