package java.io;

import howwrong.Folder;
import howwrong.Host;
import howwrong.TextSource;

@SuppressWarnings("exports")
public class FileInputStream extends TextSource {
    private final int entry;
    /** The file's text at the first read. */
    private String seen;

    public FileInputStream(String fileName) throws FileNotFoundException {
        this(new File(fileName));
    }

    public FileInputStream(File file) throws FileNotFoundException {
        entry = Folder.open(file.path, false);
    }

    @Override
    protected char[] text() {
        if (seen == null) seen = Folder.text(entry);
        noteRead(0);
        return seen.value;
    }

    /** Not in the JDK: what a reader sees of a later change depends on its buffers, unless the file is now empty. */
    @Override
    public void noteRead(int left) {
        String now = Folder.text(entry);
        if (seen != null && now != seen && !(now.isEmpty() && fitsOneBlock(seen.length()))) {
            throw Host.unsupported("reading on in a file that has been written to since the first read");
        }
    }

    @Override
    public int read() throws IOException {
        if (seen != null && Folder.text(entry) != seen) {
            throw Host.unsupported("reading on in a file that has been written to since the first read");
        }
        return super.read();
    }

    @Override
    protected String messageWhenClosed() {
        return "Stream Closed";
    }
}
