package java.nio.file;

public final class Paths {
    private Paths() {}

    public static Path get(String fileName, String... more) {
        return Path.of(fileName, more);
    }
}
