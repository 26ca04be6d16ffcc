package java.util.concurrent.atomic;

import java.io.Serializable;

/** A mutable {@code boolean}. There is only ever one thread. */
@SuppressWarnings("serial")
public class AtomicBoolean implements Serializable {
    private boolean current;

    public AtomicBoolean() {}
    public AtomicBoolean(boolean first) { current = first; }

    public final boolean get() { return current; }
    public final void set(boolean value) { current = value; }
    public String toString() { return current ? "true" : "false"; }

    public final boolean getAndSet(boolean value) {
        boolean old = current;
        current = value;
        return old;
    }

    public final boolean compareAndSet(boolean expected, boolean value) {
        if (current != expected) return false;
        current = value;
        return true;
    }
}
