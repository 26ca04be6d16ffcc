package java.io;

import howwrong.Folder;
import howwrong.Host;

public class FileOutputStream extends OutputStream {
    private final int entry;
    private final boolean appends;
    /** The file's text after this stream's last write. */
    private String written = "";
    private boolean isClosed;

    public FileOutputStream(String fileName) throws FileNotFoundException {
        this(fileName, false);
    }

    public FileOutputStream(String fileName, boolean appends) throws FileNotFoundException {
        this(new File(fileName), appends);
    }

    public FileOutputStream(File file) throws FileNotFoundException {
        this(file, false);
    }

    public FileOutputStream(File file, boolean appends) throws FileNotFoundException {
        entry = Folder.open(file.path, true);
        this.appends = appends;
        if (!appends) Folder.setText(entry, written);
    }

    void put(String text) throws IOException {
        if (text.isEmpty()) return;
        if (isClosed) throw new IOException("Stream Closed");
        if (!appends && Folder.text(entry) != written) throw Host.unsupported("two writers at once on one file");
        Folder.append(entry, text);
        written = Folder.text(entry);
    }

    @Override
    public void write(int b) throws IOException {
        put(new String(new byte[] {(byte) b}));
    }

    public void write(byte[] bytes) throws IOException {
        put(new String(bytes));
    }

    @Override
    public void close() throws IOException {
        isClosed = true;
    }
}
