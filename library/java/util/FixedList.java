package java.util;

import howwrong.Host;
import howwrong.stream.Sources;
import java.io.Serializable;
import java.util.stream.Stream;

/** Not in the JDK, and public only for the streams: what {@code List.of} and {@code Stream.toList} return. */
@SuppressWarnings({"unchecked", "serial"})
public final class FixedList<E> extends ReadOnlyList<E> implements RandomAccess, Serializable {
    /** The JDK has three kinds, which differ over null and in what a bad index throws. */
    private static final int PLAIN = 0, NULLABLE = 1, WINDOW = 2;

    private static FixedList<?> empty;

    private final Object[] items;
    private final int kind;

    private FixedList(Object[] items, int kind) {
        this.items = items;
        this.kind = kind;
    }

    /** Keeps {@code items}, which nobody else may hold. */
    static <E> List<E> holding(Object... items) {
        for (Object item : items) {
            if (item == null) throw new NullPointerException();
        }
        if (items.length > 0) return new FixedList<E>(items, PLAIN);
        if (empty == null) empty = new FixedList<E>(items, PLAIN);
        return (List<E>) empty;
    }

    public static <E> List<E> holdingNullable(Object[] items) { return new FixedList<E>(items, NULLABLE); }

    static <E> List<E> copying(Collection<? extends E> other) {
        if (other instanceof FixedList && ((FixedList<?>) other).kind == PLAIN) return (List<E>) other;
        Object[] given = other.toArray();
        return holding(Lists.copy(given, 0, given.length));
    }

    public E removeFirst() { throw new UnsupportedOperationException(); }
    public E removeLast() { throw new UnsupportedOperationException(); }
    public int size() { return items.length; }
    public boolean contains(Object item) { return indexOf(item) >= 0; }
    public int indexOf(Object item) { return Lists.indexOf(sought(item), items, 0, items.length); }
    public int lastIndexOf(Object item) { return Lists.lastIndexOf(sought(item), items, 0, items.length); }
    public Object[] toArray() { return (Object[]) Host.shallowCopy(items); }
    public Iterator<E> iterator() { return new Cursor<E>(items); }
    public int hashCode() { return Arrays.hashCode(items); }
    public Stream<E> stream() { return new Sources.OfArray<E>(items, 0, items.length); }

    private Object sought(Object item) { return (kind & NULLABLE) == 0 ? Objects.requireNonNull(item) : item; }

    public E get(int index) {
        if (index < 0 || index >= items.length) {
            if (kind >= WINDOW) throw Checks.outOfBounds(index, items.length);
            if (kind == PLAIN && (items.length == 1 || items.length == 2)) throw badIndex(index);
        }
        return (E) items[index];
    }

    private RuntimeException badIndex(int index) {
        return new IndexOutOfBoundsException("Index: " + index + " Size: " + items.length);
    }

    public ListIterator<E> listIterator(int index) {
        if (index < 0 || index > items.length) throw badIndex(index);
        return new Unmodifiable.ListPosition<E>(new ListCursor.Bounded<E>(new ArrayView<E>((E[]) items), index));
    }

    public List<E> subList(int from, int to) {
        Checks.listRange(items.length, from, to);
        return new FixedList<E>((Object[]) Host.slice(items, from, to - from), kind | WINDOW);
    }

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof List)) return false;
        Iterator<?> theirs = ((List<?>) other).iterator();
        for (Object item : items) {
            if (!theirs.hasNext() || !Objects.equals(item, theirs.next())) return false;
        }
        return !theirs.hasNext();
    }

    private static final class Cursor<E> extends ArrayCursor<E> {
        Cursor(Object[] items) { super(items); }

        public void remove() { throw new UnsupportedOperationException(); }
    }
}
