package java.io;

import howwrong.Host;
import howwrong.StandardInput;
import java.nio.charset.Charset;

public class InputStreamReader extends Reader {
    private final StandardInput source;

    public InputStreamReader(InputStream stream) {
        if (stream == null) throw new NullPointerException();
        if (!(stream instanceof StandardInput) && stream instanceof BufferedInputStream) {
            stream = ((BufferedInputStream) stream).source;
        }
        if (!(stream instanceof StandardInput)) throw Host.unsupported("reading a stream other than System.in");
        source = (StandardInput) stream;
    }

    public InputStreamReader(InputStream stream, String charset) throws UnsupportedEncodingException {
        this(stream);
        StandardInput.requireUtf8(charset);
    }

    public InputStreamReader(InputStream stream, Charset charset) {
        this(stream);
        if (charset == null) throw new NullPointerException("charset");
    }

    @Override
    char[] refill() throws IOException {
        return source.takeRest(this);
    }

    @Override
    public void close() throws IOException {
        isClosed = true;
        source.close();
    }
}
