package java.io;

import howwrong.Host;
import java.util.stream.Stream;

public class BufferedReader extends Reader {
    private final Reader source;

    public BufferedReader(Reader source) {
        if (source == null) throw new NullPointerException();
        this.source = source;
    }

    public BufferedReader(Reader source, int size) {
        this(source);
        if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
        if (size < 8192 | size > 1 << 26) throw Host.unsupported("a BufferedReader with a buffer of this size");
    }

    @Override
    char[] refill() throws IOException {
        return source.takeRest();
    }

    public String readLine() throws IOException {
        if (!hasMore()) return null;
        char[] text = chars;
        int start = position;
        int at = start;
        while (at < text.length && (text[at] > '\r' || text[at] != '\n' && text[at] != '\r')) at++;
        position =
            at + 1 < text.length && text[at] == '\r' && text[at + 1] == '\n' ? at + 2 : Math.min(at + 1, text.length);
        // Unlike most empty results, an empty line is not the literal.
        return at == start ? new String() : String.part(text, start, at);
    }

    public Stream<String> lines() {
        return Stream.generate(() -> {
            try {
                return readLine();
            } catch (IOException closed) {
                throw new UncheckedIOException(closed);
            }
        }).takeWhile(line -> line != null);
    }

    public boolean ready() throws IOException {
        if (source instanceof BufferedReader) throw Host.unsupported("ready() through two buffers");
        // A string is always ready, even at its end.
        return hasMore() || source instanceof StringReader;
    }

    @Override
    public void close() throws IOException {
        if (isClosed) return;
        isClosed = true;
        source.close();
    }
}
