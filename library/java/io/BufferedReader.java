package java.io;

import howwrong.Classes;
import howwrong.Host;
import java.util.stream.Stream;

public class BufferedReader extends Reader {
    private final Reader source;

    public BufferedReader(Reader source) {
        if (source == null) throw new NullPointerException();
        this.source = source;
        origin = source.origin;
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
        if (!hasMore()) {
            noteRead();
            return null;
        }
        boolean isPacked = startsUnspelt();
        char[] text = isPacked ? Classes.pack(chars) : chars;
        int start = position;
        int at = start;
        while (at < text.length && (text[at] > '\r' || text[at] != '\n' && text[at] != '\r')) at++;
        position =
            at + 1 < text.length && text[at] == '\r' && text[at + 1] == '\n' ? at + 2 : Math.min(at + 1, text.length);
        if (isPacked) {
            chars = Classes.unpack((char[]) Host.slice(text, position, text.length - position));
            position = 0;
        }
        noteRead();
        // Unlike most empty results, an empty line is not the literal.
        return at == start ? new String() : String.packedPart(text, start, at);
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
