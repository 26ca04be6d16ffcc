package java.nio.file;

import howwrong.Folder;
import howwrong.Host;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** A path as Linux has them. */
final class PlainPath implements Path {
    private final String text;

    PlainPath(String text) {
        this.text = Folder.tidy(text);
    }

    @Override
    public Path getFileName() {
        if (text.equals("/")) return null;
        return text.contains("/") ? new PlainPath(Folder.lastName(text)) : this;
    }

    @Override
    public Path getParent() {
        String parent = Folder.parent(text);
        return parent == null ? null : new PlainPath(parent);
    }

    @Override
    public Path resolve(Path other) {
        String name = other.toString();
        return name.startsWith("/") ? new PlainPath(name) : Path.of(text, name);
    }

    @Override
    public Path resolve(String name) {
        return resolve(new PlainPath(name));
    }

    @Override
    public File toFile() {
        return new File(text);
    }

    @Override
    public Iterator<Path> iterator() {
        List<Path> names = new ArrayList<>();
        for (String name : text.split("/")) {
            if (!name.isEmpty() || text.isEmpty()) names.add(new PlainPath(name));
        }
        return Collections.unmodifiableList(names).iterator();
    }

    @Override
    public int compareTo(Path other) {
        // Paths compare by their bytes, which only for ASCII is as strings do.
        return new String(text.getBytes()).compareTo(new String(other.toString().getBytes()));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PlainPath && text.equals(other.toString());
    }

    @Override
    public int hashCode() {
        throw Host.unsupported("hashing a Path");
    }

    @Override
    public String toString() {
        return text;
    }
}
