package java.nio.file;

import howwrong.Folder;
import howwrong.Host;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.Charset;
import java.nio.file.attribute.FileAttribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The files of the run's folder, which is in memory. */
public final class Files {
    private Files() {}

    private static int find(Path path, Object[] options) {
        for (Object option : options) Objects.requireNonNull(option);
        return Folder.find(path.toString());
    }

    private static int existingFile(Path path) throws IOException {
        int entry = Folder.find(path.toString());
        if (entry == Folder.ABSENT) throw new NoSuchFileException(path.toString());
        if (!Folder.isFile(entry)) throw Host.unsupported("using a folder as a file");
        return entry;
    }

    /** Makes sure that a new file or folder can have this name. */
    private static void requireFree(Path path) throws IOException {
        if (exists(path)) throw new FileAlreadyExistsException(path.toString());
        if (!Folder.hasParent(path.toString())) throw new NoSuchFileException(path.toString());
    }

    private static void requireNone(Object[] options) {
        if (options.length > 0) throw Host.unsupported("these options or attributes of a file");
    }

    public static boolean exists(Path path, LinkOption... options) {
        return find(path, options) != Folder.ABSENT;
    }

    public static boolean notExists(Path path, LinkOption... options) {
        return !exists(path, options);
    }

    public static boolean isRegularFile(Path path, LinkOption... options) {
        return Folder.isFile(find(path, options));
    }

    public static boolean isDirectory(Path path, LinkOption... options) {
        return Folder.isFolder(find(path, options));
    }

    public static boolean isReadable(Path path) {
        return exists(path);
    }

    public static boolean isWritable(Path path) {
        return exists(path);
    }

    public static long size(Path path) throws IOException {
        return Folder.size(existingFile(path));
    }

    public static InputStream newInputStream(Path path, OpenOption... options) throws IOException {
        requireNone(options);
        existingFile(path);
        return new FileInputStream(path.toString());
    }

    public static BufferedReader newBufferedReader(Path path) throws IOException {
        return new BufferedReader(new InputStreamReader(newInputStream(path)));
    }

    public static BufferedReader newBufferedReader(Path path, Charset charset) throws IOException {
        require(charset);
        return newBufferedReader(path);
    }

    public static String readString(Path path) throws IOException {
        String text = Folder.text(existingFile(path));
        return text.isEmpty() ? "" : new String(text);
    }

    public static String readString(Path path, Charset charset) throws IOException {
        require(charset);
        return readString(path);
    }

    public static byte[] readAllBytes(Path path) throws IOException {
        return readString(path).getBytes();
    }

    public static List<String> readAllLines(Path path) throws IOException {
        BufferedReader reader = newBufferedReader(path);
        List<String> lines = new ArrayList<>();
        for (String line = reader.readLine(); line != null; line = reader.readLine()) lines.add(line);
        return lines;
    }

    public static List<String> readAllLines(Path path, Charset charset) throws IOException {
        require(charset);
        return readAllLines(path);
    }

    public static Stream<String> lines(Path path) throws IOException {
        return newBufferedReader(path).lines();
    }

    public static Stream<String> lines(Path path, Charset charset) throws IOException {
        return newBufferedReader(path, charset).lines();
    }

    public static OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        boolean creates = options.length == 0;
        boolean truncates = options.length == 0;
        boolean appends = false;
        boolean mustBeNew = false;
        for (OpenOption option : options) {
            creates |= option == StandardOpenOption.CREATE;
            truncates |= option == StandardOpenOption.TRUNCATE_EXISTING;
            appends |= option == StandardOpenOption.APPEND;
            mustBeNew |= option == StandardOpenOption.CREATE_NEW;
            if (option == StandardOpenOption.READ) throw new IllegalArgumentException("READ not allowed");
            if (option == StandardOpenOption.DELETE_ON_CLOSE || !(option instanceof StandardOpenOption)) {
                requireNone(options);
            }
        }
        if (appends && truncates) throw new IllegalArgumentException("APPEND + TRUNCATE_EXISTING not allowed");
        if (mustBeNew || creates && !exists(path)) createFile(path);
        if (!Folder.text(existingFile(path)).isEmpty() && !appends && !truncates) {
            throw Host.unsupported("writing over a file without `APPEND` or `TRUNCATE_EXISTING`");
        }
        return new FileOutputStream(path.toString(), appends);
    }

    public static BufferedWriter newBufferedWriter(Path path, OpenOption... options) throws IOException {
        return new BufferedWriter(new OutputStreamWriter(newOutputStream(path, options)));
    }

    public static BufferedWriter newBufferedWriter(Path path, Charset charset, OpenOption... options)
            throws IOException {
        require(charset);
        return newBufferedWriter(path, options);
    }

    public static Path writeString(Path path, CharSequence text, OpenOption... options) throws IOException {
        String whole = text.toString();
        newOutputStream(path, options);
        Folder.append(existingFile(path), whole);
        return path;
    }

    public static Path writeString(Path path, CharSequence text, Charset charset, OpenOption... options)
            throws IOException {
        require(charset);
        return writeString(path, text, options);
    }

    public static Path write(Path path, byte[] bytes, OpenOption... options) throws IOException {
        return writeString(path, new String(bytes), options);
    }

    public static Path write(Path path, Iterable<? extends CharSequence> lines, OpenOption... options)
            throws IOException {
        Objects.requireNonNull(lines);
        newOutputStream(path, options);
        int entry = existingFile(path);
        for (CharSequence line : lines) Folder.append(entry, line + "\n");
        return path;
    }

    public static Path write(Path path, Iterable<? extends CharSequence> lines, Charset charset, OpenOption... options)
            throws IOException {
        require(charset);
        return write(path, lines, options);
    }

    private static void require(Charset charset) {
        if (charset == null) throw new NullPointerException(String.unknown());
    }

    public static Path createFile(Path path, FileAttribute<?>... attributes) throws IOException {
        requireNone(attributes);
        requireFree(path);
        Folder.create(path.toString(), "");
        return path;
    }

    public static Path createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
        requireNone(attributes);
        requireFree(path);
        Folder.create(path.toString(), null);
        return path;
    }

    public static Path createDirectories(Path path, FileAttribute<?>... attributes) throws IOException {
        requireNone(attributes);
        if (isRegularFile(path)) throw new FileAlreadyExistsException(path.toString());
        // The JDK gives back an absolute path in that case.
        if (!Folder.hasParent(path.toString())) throw Host.unsupported("making several folders at once with `Files`");
        Folder.createFolders(path.toString());
        return path;
    }

    public static void delete(Path path) throws IOException {
        if (!deleteIfExists(path)) throw new NoSuchFileException(path.toString());
    }

    public static boolean deleteIfExists(Path path) throws IOException {
        if (!exists(path)) return false;
        if (!Folder.delete(Folder.find(path.toString()))) throw new DirectoryNotEmptyException(path.toString());
        return true;
    }

    public static Path copy(Path source, Path target, CopyOption... options) throws IOException {
        if (makeWay(source, target, options)) Folder.create(target.toString(), readString(source));
        return target;
    }

    public static Path move(Path source, Path target, CopyOption... options) throws IOException {
        if (makeWay(source, target, options)) Folder.rename(existingFile(source), target.toString());
        return target;
    }

    /** Frees the target's name, and says whether the two are different files. */
    private static boolean makeWay(Path source, Path target, CopyOption[] options) throws IOException {
        boolean replaces = options.length == 1 && options[0] == StandardCopyOption.REPLACE_EXISTING;
        if (!replaces) requireNone(options);
        if (Folder.find(target.toString()) == existingFile(source)) return false;
        if (!Folder.hasParent(target.toString())) throw new NoSuchFileException(String.unknown());
        if (replaces) deleteIfExists(target);
        requireFree(target);
        return true;
    }
}
