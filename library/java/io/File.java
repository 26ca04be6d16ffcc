package java.io;

import howwrong.Folder;
import howwrong.Host;
import java.nio.file.Path;

/** A name within the run's folder, which is in memory. */
public class File implements Serializable, Comparable<File> {
    public static final char separatorChar = '/';
    public static final String separator = new String("/");

    final String path;

    public File(String fileName) {
        path = Folder.tidy(fileName);
    }

    public File(String folderName, String fileName) {
        this(join(folderName, fileName));
    }

    public File(File folder, String fileName) {
        this(folder == null ? null : folder.path, fileName);
    }

    private static String join(String folder, String name) {
        if (name == null) throw new NullPointerException();
        return folder == null ? name : folder + "/" + name;
    }

    public String getPath() {
        return path;
    }

    public String getName() {
        return Folder.lastName(path);
    }

    public String getParent() {
        return Folder.parent(path);
    }

    public File getParentFile() {
        return getParent() == null ? null : new File(getParent());
    }

    public String getAbsolutePath() {
        return String.unknown();
    }

    public Path toPath() {
        return Path.of(path);
    }

    public boolean exists() {
        return Folder.find(path) != Folder.ABSENT;
    }

    public boolean canRead() {
        return exists();
    }

    public boolean canWrite() {
        return exists();
    }

    public boolean isFile() {
        return Folder.isFile(Folder.find(path));
    }

    public boolean isDirectory() {
        return Folder.isFolder(Folder.find(path));
    }

    public long length() {
        return exists() ? Folder.size(Folder.find(path)) : 0;
    }

    public boolean createNewFile() throws IOException {
        if (exists()) return false;
        if (!Folder.hasParent(path)) throw new IOException("No such file or directory");
        Folder.create(path, "");
        return true;
    }

    public boolean mkdir() {
        return Folder.hasParent(path) && Folder.createFolders(path);
    }

    public boolean mkdirs() {
        return Folder.createFolders(path);
    }

    public boolean delete() {
        return exists() && Folder.delete(Folder.find(path));
    }

    public boolean renameTo(File target) {
        if (target == null) throw new NullPointerException();
        int from = Folder.find(path);
        int to = Folder.find(target.path);
        if (Folder.isFolder(from)) throw Host.unsupported("renaming a folder");
        if (from == Folder.ABSENT || Folder.isFolder(to) || !Folder.hasParent(target.path)) return false;
        if (to != Folder.ABSENT) Folder.delete(to);
        Folder.rename(from, target.path);
        return true;
    }

    @Override
    public int compareTo(File other) {
        return path.compareTo(other.path);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof File && path.equals(((File) other).path);
    }

    @Override
    public int hashCode() {
        return path.hashCode() ^ 1234321;
    }

    @Override
    public String toString() {
        return path;
    }
}
