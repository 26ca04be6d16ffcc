package java.io;

public abstract class OutputStream implements Closeable, Flushable {
    public OutputStream() {}

    public abstract void write(int b) throws IOException;

    @Override
    public void flush() throws IOException {}

    @Override
    public void close() throws IOException {}
}
