package java.io;

import howwrong.Format;
import howwrong.Host;
import howwrong.QuickFormat;
import howwrong.TextSource;
import java.nio.charset.Charset;
import java.util.Locale;

/** Standard output, standard error, a file or memory. Text that nothing compares is not even put together. */
public class PrintStream extends FilterOutputStream implements Appendable, Closeable {
    boolean isSeen;
    private FileOutputStream file;
    private ByteArrayOutputStream memory;
    private boolean isClosed;

    /** Not in the JDK: a stream that writes to standard output, or to nowhere. */
    public PrintStream(boolean isSeen) {
        this.isSeen = isSeen;
    }

    public PrintStream(String fileName) throws FileNotFoundException {
        this(new FileOutputStream(fileName));
    }

    public PrintStream(File file) throws FileNotFoundException {
        this(new FileOutputStream(file));
    }

    public PrintStream(OutputStream sink) {
        if (sink == null) throw new NullPointerException("Null output stream");
        if (sink instanceof FileOutputStream) {
            file = (FileOutputStream) sink;
        } else if (sink.getClass() == ByteArrayOutputStream.class) {
            memory = (ByteArrayOutputStream) sink;
        } else {
            throw Host.unsupported("a PrintStream on anything but a file or a ByteArrayOutputStream");
        }
        isSeen = true;
    }

    public PrintStream(OutputStream sink, boolean flushes) {
        this(sink);
    }

    public PrintStream(OutputStream sink, boolean flushes, String charset) throws UnsupportedEncodingException {
        this(sink);
        TextSource.requireUtf8(charset);
    }

    public PrintStream(OutputStream sink, boolean flushes, Charset charset) {
        this(sink);
        TextSource.requireUtf8(charset.name());
    }

    private void put(String text) {
        if (memory != null) {
            memory.text.append(text);
        } else if (file == null) {
            Host.print(text);
        } else {
            write(text, false);
        }
    }

    /** A {@code PrintStream} keeps its failures to itself. */
    private void write(String text, boolean closes) {
        try {
            file.put(text);
            if (closes) file.close();
        } catch (IOException ignored) {
            isSeen = false;
        }
    }

    @Override
    public void write(int b) {
        throw Host.unsupported("writing bytes to standard output");
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        if (file != null) write("", true);
        isSeen = false;
        isClosed = true;
    }

    public void print(String text) {
        if (isSeen) put(text == null ? "null" : text);
    }

    public void print(Object value) {
        String text = String.valueOf(value);
        if (text == null) throw new NullPointerException(String.unknown());
        print(text);
    }

    public void print(char[] chars) {
        print(new String(chars));
    }

    public void print(boolean value) {
        if (isSeen) put("" + value);
    }

    public void print(char value) {
        if (isSeen) put("" + value);
    }

    public void print(int value) {
        if (isSeen) put("" + value);
    }

    public void print(long value) {
        if (isSeen) put("" + value);
    }

    public void print(float value) {
        if (isSeen) put("" + value);
    }

    public void print(double value) {
        if (isSeen) put("" + value);
    }

    public void println() {
        if (isSeen) put("\n");
    }

    public void println(String text) {
        if (isSeen) put(text + "\n");
    }

    public void println(Object value) {
        println(String.valueOf(value));
    }

    public void println(char[] chars) {
        println(new String(chars));
    }

    public void println(boolean value) {
        if (isSeen) put(value + "\n");
    }

    public void println(char value) {
        if (isSeen) put(value + "\n");
    }

    public void println(int value) {
        if (isSeen) put(value + "\n");
    }

    public void println(long value) {
        if (isSeen) put(value + "\n");
    }

    public void println(float value) {
        if (isSeen) put(value + "\n");
    }

    public void println(double value) {
        if (isSeen) put(value + "\n");
    }

    public PrintStream printf(String format, Object... arguments) {
        if (isClosed) return this;
        String text = QuickFormat.attempt(format, arguments, isSeen);
        if (text == null) {
            Format.write(this, format, arguments, isSeen);
        } else if (isSeen) {
            put(text);
        }
        return this;
    }

    public PrintStream printf(Locale locale, String format, Object... arguments) {
        return printf(format, arguments);
    }

    public PrintStream format(String format, Object... arguments) {
        return printf(format, arguments);
    }

    public PrintStream format(Locale locale, String format, Object... arguments) {
        return printf(format, arguments);
    }

    @Override
    public PrintStream append(CharSequence text) {
        print(String.valueOf(text));
        return this;
    }

    @Override
    public PrintStream append(CharSequence text, int start, int end) {
        return append((text == null ? "null" : text).subSequence(start, end));
    }

    @Override
    public PrintStream append(char c) {
        print(c);
        return this;
    }
}
