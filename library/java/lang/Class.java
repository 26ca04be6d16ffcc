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

    public boolean isInstance(Object object) {
        return object != null && Host.isSubclass(Host.classId(object), value);
    }

    /** It starts with "class" or "interface", which in general only reflection can tell. */
    @Override
    public String toString() {
        return isKnownToBeFinal() ? "class " + getName() : String.unknown();
    }

    private boolean isKnownToBeFinal() {
        return this == String.class || this == Integer.class || this == Long.class || this == Double.class
                || this == Character.class || this == Boolean.class || this == Float.class || this == Short.class
                || this == Byte.class;
    }
}
