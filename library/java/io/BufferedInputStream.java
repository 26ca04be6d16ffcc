package java.io;

import howwrong.Host;

/** Only as a layer between standard input and a reader, where it changes nothing. */
public class BufferedInputStream extends InputStream {
    final InputStream source;

    public BufferedInputStream(InputStream source) {
        if (source == null) throw Host.unsupported("a BufferedInputStream on null");
        this.source = source;
    }

    @Override
    public int read() throws IOException {
        throw Host.unsupported("reading bytes from a BufferedInputStream");
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
