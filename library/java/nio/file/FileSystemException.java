package java.nio.file;

import java.io.IOException;

public class FileSystemException extends IOException {
    private final String file;

    public FileSystemException(String file) {
        super(file);
        this.file = file;
    }

    @Override
    public String getMessage() {
        return file == null ? null : file.isEmpty() ? "" : new String(file);
    }

    public String getFile() {
        return file;
    }
}
