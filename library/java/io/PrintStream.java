package java.io;

import howwrong.Format;
import howwrong.Host;
import howwrong.QuickFormat;
import java.util.Locale;

/** Standard output or standard error. Text that nothing compares is not even put together. */
public class PrintStream extends FilterOutputStream implements Appendable, Closeable {
    private boolean isSeen;
    private boolean isClosed;

    /** Not in the JDK: a stream that writes to standard output, or to nowhere. */
    public PrintStream(boolean isSeen) {
        this.isSeen = isSeen;
    }

    @Override
    public void write(int b) {
        throw Host.unsupported("writing bytes to standard output");
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        isSeen = false;
        isClosed = true;
    }

    public void print(String text) {
        if (isSeen) Host.print(text == null ? "null" : text);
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
        if (isSeen) Host.print("" + value);
    }

    public void print(char value) {
        if (isSeen) Host.print("" + value);
    }

    public void print(int value) {
        if (isSeen) Host.print("" + value);
    }

    public void print(long value) {
        if (isSeen) Host.print("" + value);
    }

    public void print(float value) {
        if (isSeen) Host.print("" + value);
    }

    public void print(double value) {
        if (isSeen) Host.print("" + value);
    }

    public void println() {
        if (isSeen) Host.print("\n");
    }

    public void println(String text) {
        if (isSeen) Host.print(text + "\n");
    }

    public void println(Object value) {
        println(String.valueOf(value));
    }

    public void println(char[] chars) {
        println(new String(chars));
    }

    public void println(boolean value) {
        if (isSeen) Host.print(value + "\n");
    }

    public void println(char value) {
        if (isSeen) Host.print(value + "\n");
    }

    public void println(int value) {
        if (isSeen) Host.print(value + "\n");
    }

    public void println(long value) {
        if (isSeen) Host.print(value + "\n");
    }

    public void println(float value) {
        if (isSeen) Host.print(value + "\n");
    }

    public void println(double value) {
        if (isSeen) Host.print(value + "\n");
    }

    public PrintStream printf(String format, Object... arguments) {
        if (isClosed) return this;
        String text = QuickFormat.attempt(format, arguments, isSeen);
        if (text == null) {
            Format.write(this, format, arguments, isSeen);
        } else if (isSeen) {
            Host.print(text);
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
