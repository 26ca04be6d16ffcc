package java.io;

import howwrong.Classes;
import howwrong.Host;
import howwrong.TextSource;

/** The library's readers differ only in where their text comes from, so the reading is all here. */
public abstract class Reader implements Readable, Closeable {
    /** Text taken from the source. It must not be changed. */
    char[] chars;
    int position;
    boolean isClosed;
    /** Not in the JDK: the stream that the text first came from, if any. */
    @SuppressWarnings("exports")
    public TextSource origin;

    Reader() {}

    /** Takes what is left in the source. */
    abstract char[] refill() throws IOException;

    /** Whether there is a character at {@code position}. */
    final boolean hasMore() throws IOException {
        if (isClosed) throw new IOException("Stream closed");
        if (chars != null && (startsUnspelt() || position < chars.length)) return true;
        chars = refill();
        position = 0;
        return startsUnspelt() || chars.length > 0;
    }

    /** Whether nothing has been taken of a text whose length would have to spell out the numbers in it. */
    final boolean startsUnspelt() {
        return Classes.areRunning() && position == 0 && Classes.hasNumbers(chars);
    }

    /** Not in the JDK: gives all that is left to a reader that buffers it. The array must not be changed. */
    public final char[] takeRest() throws IOException {
        hasMore();
        if (startsUnspelt()) {
            char[] all = chars;
            chars = new char[0];
            return all;
        }
        int start = position;
        position = chars.length;
        return start == 0 ? chars : (char[]) Host.slice(chars, start, chars.length - start);
    }

    public int read() throws IOException {
        int next = hasMore() ? chars[position++] : -1;
        noteRead();
        return next;
    }

    final void noteRead() {
        if (origin != null) origin.noteRead(startsUnspelt() ? Classes.pack(chars).length : chars.length - position);
    }

    @Override
    public abstract void close() throws IOException;
}
