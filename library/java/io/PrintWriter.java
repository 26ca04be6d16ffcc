package java.io;

import howwrong.Format;
import howwrong.QuickFormat;
import howwrong.TextSource;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Objects;

public class PrintWriter extends Writer {
    private final Writer target;
    private final boolean flushesLines;
    private boolean isClosed;

    public PrintWriter(Writer target) {
        this(target, false);
    }

    public PrintWriter(Writer target, boolean flushesLines) {
        if (target == null) throw new NullPointerException();
        this.target = target;
        this.flushesLines = flushesLines;
    }

    public PrintWriter(OutputStream target) {
        this(target, false);
    }

    public PrintWriter(OutputStream target, boolean flushesLines) {
        this(new BufferedWriter(new OutputStreamWriter(target)), flushesLines);
    }

    public PrintWriter(String fileName) throws FileNotFoundException {
        this(new FileOutputStream(fileName));
    }

    public PrintWriter(String fileName, String charset) throws FileNotFoundException, UnsupportedEncodingException {
        this(checked(fileName, charset));
    }

    public PrintWriter(String fileName, Charset charset) throws IOException {
        this(checked(fileName, Objects.requireNonNull(charset, "charset").name()));
    }

    public PrintWriter(File file) throws FileNotFoundException {
        this(new FileOutputStream(file));
    }

    public PrintWriter(File file, String charset) throws FileNotFoundException, UnsupportedEncodingException {
        this(checked(file, charset));
    }

    public PrintWriter(File file, Charset charset) throws IOException {
        this(checked(file, Objects.requireNonNull(charset, "charset").name()));
    }

    private static <T> T checked(T file, String charset) {
        TextSource.requireUtf8(Objects.requireNonNull(charset, "charsetName"));
        return file;
    }

    @Override
    public void write(int c) {
        put((char) c);
    }

    @Override
    public void write(char[] chars) {
        put(textOf(chars));
    }

    @Override
    public void write(String text) {
        put(text.toString());
    }

    public void print(boolean value) {
        put("" + value);
    }

    public void print(char value) {
        put(value);
    }

    public void print(int value) {
        put("" + value);
    }

    public void print(long value) {
        put("" + value);
    }

    public void print(float value) {
        put("" + value);
    }

    public void print(double value) {
        put("" + value);
    }

    public void print(String value) {
        put("" + value);
    }

    public void print(char[] chars) {
        write(chars);
    }

    public void print(Object value) {
        write(String.valueOf(value));
    }

    public void println() {
        put("\n");
        if (flushesLines) flush();
    }

    public void println(boolean value) {
        print(value);
        println();
    }

    public void println(char value) {
        print(value);
        println();
    }

    public void println(int value) {
        print(value);
        println();
    }

    public void println(long value) {
        print(value);
        println();
    }

    public void println(float value) {
        print(value);
        println();
    }

    public void println(double value) {
        print(value);
        println();
    }

    public void println(String value) {
        print(value);
        println();
    }

    public void println(char[] value) {
        print(value);
        println();
    }

    public void println(Object value) {
        println(String.valueOf(value));
    }

    public PrintWriter printf(String format, Object... arguments) {
        if (isClosed) return this;
        String text = QuickFormat.attempt(format, arguments, true);
        if (text == null) {
            Format.write(this, format, arguments, true);
        } else {
            put(text);
        }
        if (flushesLines) flush();
        return this;
    }

    public PrintWriter printf(Locale locale, String format, Object... arguments) {
        return printf(format, arguments);
    }

    public PrintWriter format(String format, Object... arguments) {
        return printf(format, arguments);
    }

    public PrintWriter format(Locale locale, String format, Object... arguments) {
        return printf(format, arguments);
    }

    @Override
    public PrintWriter append(CharSequence text) {
        put(String.valueOf(text));
        return this;
    }

    @Override
    public PrintWriter append(char c) {
        print(c);
        return this;
    }

    @Override
    public void flush() {
        try {
            if (!isClosed) target.flush();
        } catch (IOException ignored) {
            // A PrintWriter keeps its failures to itself.
        }
    }

    @Override
    public void close() {
        try {
            if (!isClosed) target.close();
            isClosed = true;
        } catch (IOException ignored) {
            // A PrintWriter keeps its failures to itself.
        }
    }

    @Override
    void put(char c) {
        try {
            if (!isClosed) target.put(c);
        } catch (IOException ignored) {
            // A PrintWriter keeps its failures to itself.
        }
    }

    @Override
    void put(String text) {
        try {
            if (!isClosed) target.put(text);
        } catch (IOException ignored) {
            // A PrintWriter keeps its failures to itself.
        }
    }
}
