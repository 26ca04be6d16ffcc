package java.io;

public class StringWriter extends Writer {
    private final StringBuffer text = new StringBuffer();

    public StringWriter() {}

    @Override
    void put(String more) {
        text.append(more);
    }

    @Override
    public void write(String more) {
        text.append(more);
    }

    @Override
    public void flush() {}

    @Override
    public void close() throws IOException {}

    @Override
    public String toString() {
        return text.toString();
    }
}
