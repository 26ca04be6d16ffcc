package java.lang;

import howwrong.Host;
import howwrong.IdentityHash;

public class Object {
    public Object() {}

    public final Class<?> getClass() {
        return Class.of(Host.classId(this));
    }

    public boolean equals(Object other) {
        return this == other;
    }

    public int hashCode() {
        return IdentityHash.of(this);
    }

    public String toString() {
        return String.unknown();
    }

    protected Object clone() throws CloneNotSupportedException {
        if (Host.length(this) < 0 && !(this instanceof Cloneable)) {
            throw new CloneNotSupportedException(getClass().getName());
        }
        return Host.shallowCopy(this);
    }
}
