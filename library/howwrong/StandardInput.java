package howwrong;

import java.io.IOException;
import java.io.InputStream;

/** {@code System.in}: redirected, so all of it is there from the start. */
public final class StandardInput extends InputStream {
    /** The JDK's readers take 8,192 bytes at a time, which is at least this many characters. */
    private static final int ONE_BLOCK = 8192 / 3;

    private int position;
    private boolean isClosed;
    private Object firstReader;

    public static void requireUtf8(String charset) {
        if (!"UTF-8".equalsIgnoreCase(charset)) throw Host.unsupported("character sets other than UTF-8");
    }

    /** Gives all that is left to a reader that buffers it. The array must not be changed. */
    public char[] takeRest(Object reader) throws IOException {
        char[] all = openFor(reader);
        firstReader = reader;
        int start = position;
        position = all.length;
        return start == 0 ? all : (char[]) Host.slice(all, start, all.length - start);
    }

    @Override
    public int read() throws IOException {
        char[] all = openFor(null);
        if (position == all.length) return -1;
        if (all[position] >= 128) throw Host.unsupported("reading the bytes of input that is not ASCII");
        return all[position++];
    }

    @Override
    public void close() {
        isClosed = true;
    }

    private char[] openFor(Object reader) throws IOException {
        if (isClosed) throw new IOException("Stream closed");
        char[] all = Host.input();
        if (firstReader != null && firstReader != reader && all.length > ONE_BLOCK) {
            throw Host.unsupported("two readers on thousands of characters of input");
        }
        return all;
    }
}
