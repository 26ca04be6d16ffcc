package java.util;

import howwrong.Host;
import howwrong.Order;
import java.io.Serializable;

/** A set of an enum's constants, in their order. It knows only the constants that it has been given. */
@SuppressWarnings({"unchecked", "serial"})
public class EnumSet<E extends Enum<E>> extends AbstractSet<E> implements Serializable, Cloneable {
    /** A bit for each ordinal. */
    private long bits;
    /** By ordinal: each constant that has ever been added. */
    private Object[] constants = new Object[8];

    private EnumSet() {}

    public static <E extends Enum<E>> EnumSet<E> noneOf(Class<E> type) {
        if (type == null) type.getClass();
        return new EnumSet<E>();
    }

    public static <E extends Enum<E>> EnumSet<E> of(E a) { return new EnumSet<E>().with(a); }
    public static <E extends Enum<E>> EnumSet<E> of(E a, E b) { return of(a).with(b); }
    public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c) { return of(a, b).with(c); }
    public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c, E d) { return of(a, b, c).with(d); }
    public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c, E d, E e) { return of(a, b, c, d).with(e); }
    public static <E extends Enum<E>> EnumSet<E> copyOf(EnumSet<E> other) { return other.clone(); }

    public static <E extends Enum<E>> EnumSet<E> copyOf(Collection<E> other) {
        if (!(other instanceof EnumSet) && other.isEmpty()) throw new IllegalArgumentException("Collection is empty");
        EnumSet<E> copy = new EnumSet<E>();
        for (Object item : Order.anyArray(other)) copy.add((E) item);
        return copy;
    }

    private EnumSet<E> with(E item) {
        add(item);
        return this;
    }

    public int size() { return Long.bitCount(bits); }
    public boolean isEmpty() { return bits == 0; }
    public void clear() { bits = 0; }

    public boolean contains(Object item) {
        if (!(item instanceof Enum)) return false;
        int ordinal = ((Enum<?>) item).ordinal();
        return ordinal < constants.length && constants[ordinal] == item && (bits & 1L << ordinal) != 0;
    }

    /** Not in the JDK with this erasure: there it is inherited, as {@code add(Object)}. */
    public boolean add(E item) {
        int ordinal = item.ordinal();
        if (ordinal >= Long.SIZE) throw Host.unsupported("an EnumSet of more than 64 constants");
        if (ordinal >= constants.length) constants = (Object[]) Host.slice(constants, 0, Long.SIZE);
        boolean isNew = !contains(item);
        constants[ordinal] = item;
        bits |= 1L << ordinal;
        return isNew;
    }

    public boolean remove(Object item) {
        if (!contains(item)) return false;
        bits &= ~(1L << ((Enum<?>) item).ordinal());
        return true;
    }

    public EnumSet<E> clone() {
        EnumSet<E> copy = (EnumSet<E>) Host.shallowCopy(this);
        copy.constants = (Object[]) Host.shallowCopy(constants);
        return copy;
    }

    public Iterator<E> iterator() { return new Cursor(); }

    /** It goes through the set as it was at the start, and never throws for a change. */
    private final class Cursor implements Iterator<E> {
        private long left = bits;
        private E latest;

        public boolean hasNext() { return left != 0; }

        public E next() {
            if (left == 0) throw new NoSuchElementException();
            latest = (E) constants[Long.numberOfTrailingZeros(left)];
            left &= left - 1;
            return latest;
        }

        public void remove() {
            if (latest == null) throw new IllegalStateException();
            EnumSet.this.remove(latest);
            latest = null;
        }
    }
}
