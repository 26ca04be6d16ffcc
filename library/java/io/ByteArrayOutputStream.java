package java.io;

import howwrong.TextSource;
import java.nio.charset.Charset;

/** Text in memory, such as a test captures from a program. */
public class ByteArrayOutputStream extends OutputStream {
    final StringBuilder text = new StringBuilder();

    public ByteArrayOutputStream() {}

    @Override
    public void write(int b) {
        text.append(new String(new byte[] {(byte) b}));
    }

    public void reset() {
        text.setLength(0);
    }

    public int size() {
        return toByteArray().length;
    }

    public byte[] toByteArray() {
        return toString().getBytes();
    }

    @Override
    public String toString() {
        return text.toString();
    }

    public String toString(String charset) throws UnsupportedEncodingException {
        TextSource.requireUtf8(charset);
        return toString();
    }

    public String toString(Charset charset) {
        TextSource.requireUtf8(charset.name());
        return toString();
    }
}
