package java.nio.charset;

/** Only UTF-8, which is also the default. */
public abstract class Charset implements Comparable<Charset> {
    Charset() {}

    public static Charset defaultCharset() {
        return StandardCharsets.UTF_8;
    }

    public final String name() {
        return "UTF-8";
    }

    @Override
    public final int compareTo(Charset other) {
        return name().compareTo(other.name());
    }

    @Override
    public final boolean equals(Object other) {
        return this == other;
    }

    @Override
    public final int hashCode() {
        return name().hashCode();
    }

    @Override
    public final String toString() {
        return name();
    }
}
