package howwrong;

import java.io.IOException;
import java.io.InputStream;

/** {@code System.in}: redirected, so all of it is there from the start. */
public final class StandardInput extends InputStream {
    /** The JDK's readers take this many bytes at a time. */
    private static final int BLOCK = 8192;

    private int position;
    private boolean isClosed;

    /** Takes what a reader's next refill would, which is no longer there for any other. It must not be changed. */
    public char[] takeBlock() throws IOException {
        char[] all = unlessClosed();
        if (all.length > BLOCK) throw Host.unsupported("standard input of more than 8,192 characters");
        int start = position;
        position = all.length;
        return start == 0 ? all : (char[]) Host.slice(all, start, all.length - start);
    }

    @Override
    public int read() throws IOException {
        char[] all = unlessClosed();
        if (position == all.length) return -1;
        if (all[position] >= 128) throw Host.unsupported("reading the bytes of input that is not ASCII");
        return all[position++];
    }

    @Override
    public void close() {
        isClosed = true;
    }

    private char[] unlessClosed() throws IOException {
        if (isClosed) throw new IOException("Stream closed");
        return Host.input();
    }
}
