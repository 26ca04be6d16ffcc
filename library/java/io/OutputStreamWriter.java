package java.io;

import howwrong.Host;

/** What is never flushed is lost, but for whole buffers that have overflowed. */
public class OutputStreamWriter extends Writer {
    private final PrintStream target;
    private final StringBuilder held = new StringBuilder();
    private final boolean isBufferedTwice;
    private boolean isClosed;

    public OutputStreamWriter(OutputStream target) {
        if (target == null) throw new NullPointerException();
        isBufferedTwice = !(target instanceof PrintStream) && target instanceof BufferedOutputStream;
        if (isBufferedTwice) target = ((BufferedOutputStream) target).target;
        if (!(target instanceof PrintStream)) throw Host.unsupported("writing to a stream other than System.out");
        this.target = (PrintStream) target;
    }

    @Override
    void put(String text) throws IOException {
        if (isClosed) throw new IOException("Stream closed");
        if (!Host.outputIsCompared()) return;
        held.append(text);
        // The buffer holds bytes, of which a character takes up to three.
        if (held.length() <= BUFFER / 3) return;
        for (char c : (held.length() - text.length() <= BUFFER / 3 ? held.toString() : text).value) {
            if (c >= 128) throw Host.unsupported("thousands of characters of unflushed output that is not ASCII");
        }
        int overflowed = (held.length() - 1) / BUFFER * BUFFER;
        if (overflowed == 0) return;
        if (isBufferedTwice) throw Host.unsupported("thousands of characters in a BufferedOutputStream");
        target.print(held.substring(0, overflowed));
        held.delete(0, overflowed);
    }

    @Override
    public void flush() throws IOException {
        if (isClosed) throw new IOException("Stream closed");
        target.print(held.toString());
        held.setLength(0);
    }

    @Override
    public void close() throws IOException {
        if (isClosed) return;
        flush();
        isClosed = true;
        target.close();
    }
}
