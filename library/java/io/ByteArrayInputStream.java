package java.io;

import howwrong.TextSource;

/** Text in memory, such as a test types for a program. */
@SuppressWarnings("exports")
public class ByteArrayInputStream extends TextSource {
    private final char[] text;

    public ByteArrayInputStream(byte[] bytes) {
        text = new String(bytes).toCharArray();
    }

    @Override
    protected char[] text() {
        return text;
    }

    /** Not in the JDK: only standard input's reads are noted. */
    @Override
    public void noteRead(int left) {}

    @Override
    protected String messageWhenClosed() {
        return "";
    }

    @Override
    public void close() throws IOException {}
}
