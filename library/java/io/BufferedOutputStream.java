package java.io;

import howwrong.Host;

/** Only as a layer between a writer and standard output. */
public class BufferedOutputStream extends FilterOutputStream {
    final OutputStream target;

    public BufferedOutputStream(OutputStream target) {
        this.target = target;
    }

    @Override
    public void write(int b) throws IOException {
        throw Host.unsupported("writing bytes to standard output");
    }

    @Override
    public void flush() throws IOException {
        target.flush();
    }

    @Override
    public void close() throws IOException {
        target.close();
    }
}
