package java.io;

import howwrong.Host;
import howwrong.TextSource;
import java.nio.charset.Charset;

public class InputStreamReader extends Reader {
    public InputStreamReader(InputStream stream) {
        if (stream == null) throw new NullPointerException();
        if (!(stream instanceof TextSource) && stream instanceof BufferedInputStream) {
            stream = ((BufferedInputStream) stream).source;
        }
        if (!(stream instanceof TextSource)) throw Host.unsupported("reading a stream other than System.in or a file");
        origin = (TextSource) stream;
    }

    public InputStreamReader(InputStream stream, String charset) throws UnsupportedEncodingException {
        this(stream);
        TextSource.requireUtf8(charset);
    }

    public InputStreamReader(InputStream stream, Charset charset) {
        this(stream);
        if (charset == null) throw new NullPointerException("charset");
    }

    @Override
    char[] refill() throws IOException {
        return origin.takeRest(this);
    }

    @Override
    public void close() throws IOException {
        isClosed = true;
        origin.close();
    }
}
