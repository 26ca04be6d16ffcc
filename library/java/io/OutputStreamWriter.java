package java.io;

import howwrong.Host;
import howwrong.Release;
import howwrong.TextSource;
import java.nio.charset.Charset;

/** What is never flushed is lost, but for whole buffers that have overflowed. */
public class OutputStreamWriter extends Writer {
    /** A {@code PrintStream} or a {@code FileOutputStream}. */
    private final OutputStream target;
    private final boolean isBufferedTwice;
    private String held = "";
    /** The buffer's size, and how many bytes the first {@code measured} held characters take. */
    private int room;
    private int measured;
    private int bytes;
    private boolean isClosed;

    public OutputStreamWriter(OutputStream target) {
        if (target == null) throw new NullPointerException();
        isBufferedTwice = !(target instanceof PrintStream) && target instanceof BufferedOutputStream;
        if (isBufferedTwice) target = ((BufferedOutputStream) target).target;
        if (!(target instanceof PrintStream) && !(target instanceof FileOutputStream)) {
            throw Host.unsupported("writing to a stream other than System.out or a file");
        }
        this.target = target;
        room = isBufferedTwice || Release.number() == 17 ? BUFFER : 512;
    }

    public OutputStreamWriter(OutputStream target, String charset) throws UnsupportedEncodingException {
        this(target);
        if (charset == null) throw new NullPointerException("charsetName");
        TextSource.requireUtf8(charset);
    }

    public OutputStreamWriter(OutputStream target, Charset charset) {
        this(target);
        if (charset == null) throw new NullPointerException("charset");
    }

    @Override
    void put(String text) throws IOException {
        if (isClosed) throw new IOException("Stream closed");
        if (target instanceof PrintStream && !((PrintStream) target).isSeen) return;
        // The buffer grows to suit a long text, and is emptied first.
        if (room < BUFFER && 3 * text.length() > room) {
            pass(held);
            keep("");
            room = Math.min(3 * text.length(), BUFFER);
        }
        held += text;
        // The buffer holds bytes, of which a character takes up to three.
        while (3 * held.length() > room && measured < held.length()) {
            char c = held.charAt(measured++);
            bytes += c < 0x80 ? 1 : c < 0x800 ? 2 : Character.isHighSurrogate(c) ? 4 : Character.isLowSurrogate(c) ? 0 : 3;
            if (bytes <= room) continue;
            if (isBufferedTwice) throw Host.unsupported("thousands of characters in a BufferedOutputStream");
            pass(held.substring(0, measured - 1));
            keep(held.substring(measured - 1));
        }
    }

    private void keep(String text) {
        held = text;
        measured = 0;
        bytes = 0;
    }

    private void pass(String text) throws IOException {
        if (target instanceof PrintStream) {
            ((PrintStream) target).print(text);
        } else {
            ((FileOutputStream) target).put(text);
        }
    }

    @Override
    public void flush() throws IOException {
        if (isClosed) throw new IOException("Stream closed");
        pass(held);
        keep("");
    }

    @Override
    public void close() throws IOException {
        if (isClosed) return;
        try {
            flush();
        } finally {
            isClosed = true;
            target.close();
        }
    }
}
