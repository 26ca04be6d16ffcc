package java.nio.file;

import java.io.File;

public interface Path extends Comparable<Path>, Iterable<Path> {
    static Path of(String fileName, String... more) {
        String joined = fileName.toString();
        for (String part : more) joined += joined.isEmpty() || part.isEmpty() ? part.toString() : "/" + part;
        return new PlainPath(joined);
    }

    Path getFileName();
    Path getParent();
    Path resolve(Path other);
    Path resolve(String fileName);
    File toFile();
    @Override int compareTo(Path other);
}
