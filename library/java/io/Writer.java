package java.io;

import howwrong.Host;

/** The library's writers differ only in what they do with a string, so the rest is all here. */
public abstract class Writer implements Appendable, Closeable, Flushable {
    /** How much the JDK's writers hold back until they are flushed. */
    static final int BUFFER = 8192;

    Writer() {}

    abstract void put(String text) throws IOException;

    void put(char c) throws IOException {
        put("" + c);
    }

    static String textOf(char[] chars) {
        if (chars.length >= BUFFER) throw Host.unsupported("writing an array of thousands of characters");
        return new String(chars);
    }

    public void write(int c) throws IOException {
        put((char) c);
    }

    public void write(char[] chars) throws IOException {
        put(textOf(chars));
    }

    public void write(String text) throws IOException {
        put(text.toString());
    }

    @Override
    public Writer append(CharSequence text) throws IOException {
        put(String.valueOf(text));
        return this;
    }

    @Override
    public Writer append(CharSequence text, int start, int end) throws IOException {
        return append((text == null ? "null" : text).subSequence(start, end));
    }

    @Override
    public Writer append(char c) throws IOException {
        put(c);
        return this;
    }

    @Override
    public abstract void flush() throws IOException;

    @Override
    public abstract void close() throws IOException;
}
