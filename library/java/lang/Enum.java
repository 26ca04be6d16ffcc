package java.lang;

import howwrong.Host;
import howwrong.IdentityHash;
import java.io.Serializable;

public abstract class Enum<E extends Enum<E>> implements Comparable<E>, Serializable {
    private final String name;
    private final int ordinal;

    protected Enum(String name, int ordinal) {
        this.name = name;
        this.ordinal = ordinal;
    }

    /** Each enum's own {@code valueOf(String)} is lowered without this, but javac needs it to compile one. */
    public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
        throw Host.unsupported("reflection");
    }

    public final String name() {
        return name;
    }

    public final int ordinal() {
        return ordinal;
    }

    @Override
    public String toString() {
        return name;
    }

    @Override
    public final boolean equals(Object other) {
        return this == other;
    }

    @Override
    public final int hashCode() {
        return IdentityHash.of(this);
    }

    @Override
    public final int compareTo(E other) {
        Enum<?> that = other;
        int difference = ordinal - that.ordinal;
        if (Host.classId(this) != Host.classId(that) && !enumName().equals(that.enumName())) {
            throw new ClassCastException();
        }
        return difference;
    }

    /** A constant with a body has an anonymous class of its own, nested in the enum. */
    private String enumName() {
        String own = getClass().getName();
        return getClass().getSimpleName().isEmpty() ? own.substring(0, own.lastIndexOf('$')) : own;
    }
}
