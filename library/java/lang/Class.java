package java.lang;

import howwrong.Host;
import java.io.Serializable;

public final class Class<T> implements Serializable {
    private final int value;
    private final boolean shared;

    private Class(int classId) {
        value = classId;
        shared = true;
    }

    /** Not in the JDK: what a class literal is lowered to. */
    public static Class<?> of(int classId) {
        return new Class<Object>(classId);
    }

    public String getName() {
        return Host.className(value);
    }

    public String getSimpleName() {
        return Host.simpleName(value);
    }

    public boolean isArray() {
        return getName().startsWith("[");
    }

    /** It starts with "class" or "interface", which only reflection can tell. */
    @Override
    public String toString() {
        return String.unknown();
    }
}
