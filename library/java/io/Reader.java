package java.io;

import howwrong.Host;

/** The library's readers differ only in where their text comes from, so the reading is all here. */
public abstract class Reader implements Readable, Closeable {
    /** Text taken from the source. It must not be changed. */
    char[] chars;
    int position;
    boolean isClosed;

    Reader() {}

    /** Takes what is left in the source. */
    abstract char[] refill() throws IOException;

    /** Whether there is a character at {@code position}. */
    final boolean hasMore() throws IOException {
        if (isClosed) throw new IOException("Stream closed");
        if (chars != null && position < chars.length) return true;
        chars = refill();
        position = 0;
        return chars.length > 0;
    }

    /** Not in the JDK: gives all that is left to a reader that buffers it. The array must not be changed. */
    public final char[] takeRest() throws IOException {
        hasMore();
        int start = position;
        position = chars.length;
        return start == 0 ? chars : (char[]) Host.slice(chars, start, chars.length - start);
    }

    public int read() throws IOException {
        return hasMore() ? chars[position++] : -1;
    }

    @Override
    public abstract void close() throws IOException;
}
