package java.io;

public class BufferedWriter extends Writer {
    private final Writer target;
    private final StringBuilder held = new StringBuilder();
    private boolean isClosed;

    public BufferedWriter(Writer target) {
        if (target == null) throw new NullPointerException();
        this.target = target;
    }

    @Override
    void put(String text) throws IOException {
        if (isClosed) throw new IOException("Stream closed");
        held.append(text);
        if (held.length() >= BUFFER) pass(held.length() / BUFFER * BUFFER);
    }

    /** Unlike a string, a character that fills the buffer stays in it. */
    @Override
    void put(char c) throws IOException {
        put("");
        held.append(c);
    }

    private void pass(int count) throws IOException {
        if (count == 0) return;
        target.put(held.substring(0, count));
        held.delete(0, count);
    }

    public void newLine() throws IOException {
        put("\n");
    }

    @Override
    public void flush() throws IOException {
        if (isClosed) throw new IOException("Stream closed");
        pass(held.length());
        target.flush();
    }

    @Override
    public void close() throws IOException {
        if (isClosed) return;
        isClosed = true;
        pass(held.length());
        target.close();
    }
}
