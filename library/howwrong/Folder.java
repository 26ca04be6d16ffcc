package howwrong;

import java.io.FileNotFoundException;

/**
 * The folder that a run works in, in memory, as Linux would keep it. A file goes by its entry, which is never given to
 * another, so one that is renamed or deleted while it is open behaves as it should.
 */
public final class Folder {
    public static final int ABSENT = -1;
    /** The entry of the run's folder itself. */
    private static final int TOP = -2;
    /** Room for a run whose exercise has nothing to do with files. */
    private static final int SPARE_ENTRIES = 16;
    /** At three bytes a character, this is within what Linux allows a name. */
    private static final int LONGEST_PATH = 80;

    private static String[] own;

    private Folder() {}

    private static String[] entries() {
        String[] given = Host.folder();
        if (given != null) return given;
        if (own == null) own = new String[2 * SPARE_ENTRIES];
        return own;
    }

    /** Whether it is just a name of a usual kind, which most paths are. */
    private static boolean isPlain(String path) {
        int length = path.length();
        for (int at = 0; at < length; at++) {
            if (path.charAt(at) == '/' || path.charAt(at) == 0) return false;
        }
        return length > 0 && length <= LONGEST_PATH && path.charAt(0) != '.';
    }

    /** A path as {@code File} and {@code Path} keep it: with no slash doubled, and none at the end. */
    public static String tidy(String path) {
        if (isPlain(path)) return path;
        if (path.indexOf(0) >= 0) throw Host.unsupported("a file's name with a NUL in it");
        while (path.contains("//")) path = path.replace("//", "/");
        return path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    public static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** {@code null} if there is none. */
    public static String parent(String path) {
        int slash = path.lastIndexOf('/');
        return slash < 0 || path.length() == 1 ? null : path.substring(0, Math.max(slash, 1));
    }

    /** The name that a tidy path has among the entries. */
    private static String key(String path) {
        if (isPlain(path)) return path;
        while (path.startsWith("./")) path = path.substring(2);
        if (path.startsWith("/") || ("/" + path + "/").contains("/../")) {
            throw Host.unsupported("a path that may lead out of the run's folder");
        }
        if (path.isEmpty() || path.length() > LONGEST_PATH || (path + "/").contains("/./")) {
            throw Host.unsupported("a file's name that is empty, very long, or has `.` for a folder");
        }
        return path;
    }

    public static int find(String path) {
        String key = key(path);
        if (key.equals(".")) return TOP;
        String[] entries = entries();
        for (int entry = 0; entry < entries.length; entry += 2) {
            if (entries[entry] != null && key.equals(entries[entry])) return entry;
        }
        String parent = parent(key);
        if (parent != null && isFile(find(parent))) throw Host.unsupported("a path that has a file for a folder");
        return ABSENT;
    }

    public static boolean isFile(int entry) {
        return entry >= 0 && text(entry) != null;
    }

    public static boolean isFolder(int entry) {
        return entry != ABSENT && !isFile(entry);
    }

    public static String text(int entry) {
        return entries()[entry + 1];
    }

    public static void setText(int entry, String text) {
        entries()[entry + 1] = text;
    }

    public static void append(int entry, String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c < 0xd800 || c > 0xdfff) continue;
            if (c > 0xdbff || ++at == text.length() || text.charAt(at) >> 10 != 0xdc00 >> 10) {
                throw Host.unsupported("writing half of a surrogate pair to a file");
            }
        }
        setText(entry, text(entry) + text);
    }

    /** Its bytes in UTF-8. */
    public static long size(int entry) {
        if (!isFile(entry)) throw Host.unsupported("the size of a folder");
        long size = 0;
        for (char c : text(entry).toCharArray()) size += c < 0x80 ? 1 : c < 0x800 || c >> 11 == 0xd800 >> 11 ? 2 : 3;
        return size;
    }

    public static boolean hasParent(String path) {
        String parent = parent(key(path));
        return parent == null || find(parent) != ABSENT;
    }

    /** Makes a file, or with no text a folder, where {@link #find} gave none and {@link #hasParent} holds. */
    public static int create(String path, String text) {
        String[] entries = entries();
        for (int entry = 0; entry < entries.length; entry += 2) {
            if (entries[entry] != null || entries[entry + 1] != null) continue;
            entries[entry] = key(path);
            entries[entry + 1] = text;
            return entry;
        }
        throw Host.unsupported("making more than " + SPARE_ENTRIES + " files");
    }

    /** Makes a folder and those around it, and says whether it was absent. */
    public static boolean createFolders(String path) {
        if (find(path) != ABSENT) return false;
        if (!hasParent(path)) createFolders(parent(path));
        create(path, null);
        return true;
    }

    /** Says whether it could: a folder must be empty. */
    public static boolean delete(int entry) {
        if (entry == TOP) throw Host.unsupported("deleting the run's own folder");
        String[] entries = entries();
        for (int other = 0; other < entries.length && !isFile(entry); other += 2) {
            if (entries[other] != null && entries[other].startsWith(entries[entry] + "/")) return false;
        }
        entries[entry] = null;
        return true;
    }

    /** Gives a file a name that is free, and whose folder is there. */
    public static void rename(int entry, String path) {
        entries()[entry] = key(path);
    }

    /** Opens a file as {@code java.io} does. */
    public static int open(String path, boolean isCreated) throws FileNotFoundException {
        int entry = find(path);
        if (isFile(entry)) return entry;
        if (entry != ABSENT) throw new FileNotFoundException(path + " (Is a directory)");
        if (isCreated && hasParent(path)) return create(path, "");
        throw new FileNotFoundException(path + " (No such file or directory)");
    }
}
