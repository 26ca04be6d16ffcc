package java.io;

public class StringReader extends Reader {
    public StringReader(String text) {
        chars = text.value;
    }

    @Override
    char[] refill() {
        return new char[0];
    }

    @Override
    public void close() {
        isClosed = true;
    }
}
