package howwrong;

import java.io.IOException;
import java.io.InputStream;

/** A stream that readers take text from: standard input or a file. */
public abstract class TextSource extends InputStream {
    /** The JDK's readers take 8,192 bytes at a time, which is at least this many characters. */
    private static final int ONE_BLOCK = 8192 / 3;
    /** The position at the end, where asking for the length would spell out the numbers in the text. */
    private static final int PAST_ALL = -1;

    private int position;
    private boolean isClosed;
    private Object firstReader;

    protected TextSource() {}

    public static void requireUtf8(String charset) {
        if (!"UTF-8".equalsIgnoreCase(charset)) throw Host.unsupported("character sets other than UTF-8");
    }

    /** All of the text. The array must not be changed. */
    protected abstract char[] text();

    /** Is told of each look at the text, and how many characters lie beyond it. */
    public abstract void noteRead(int left);

    protected abstract String messageWhenClosed();

    /** Whether a reader of the JDK's would by now hold all of a text this long. */
    protected static boolean fitsOneBlock(int length) {
        return length <= ONE_BLOCK;
    }

    /** Gives all that is left to a reader that buffers it. The array must not be changed. */
    public char[] takeRest(Object reader) throws IOException {
        char[] all = openFor(reader);
        firstReader = reader;
        int start = position;
        position = Classes.areRunning() && start == 0 && Classes.hasNumbers(all) ? PAST_ALL : all.length;
        return start == 0 ? all : (char[]) Host.slice(all, start, all.length - start);
    }

    @Override
    public int read() throws IOException {
        char[] all = openFor(null);
        if (position == all.length) return -1;
        if (all[position] >= 128) throw Host.unsupported("reading the bytes of text that is not ASCII");
        noteRead(all.length - position - 1);
        return all[position++];
    }

    @Override
    public void close() throws IOException {
        isClosed = true;
    }

    private char[] openFor(Object reader) throws IOException {
        if (isClosed) throw new IOException(messageWhenClosed());
        char[] all = text();
        if (position == PAST_ALL) position = all.length;
        if (firstReader != null && firstReader != reader && !fitsOneBlock(all.length)) {
            throw Host.unsupported("two readers on thousands of characters of input");
        }
        return all;
    }
}
