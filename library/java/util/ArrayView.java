package java.util;

import howwrong.stream.Sources;
import java.io.Serializable;
import java.util.stream.Stream;

/** What {@code Arrays.asList} returns: a list that writes through to an array. */
@SuppressWarnings("serial")
final class ArrayView<E> extends AbstractList<E> implements RandomAccess, Serializable {
    private final E[] items;

    ArrayView(E[] items) { this.items = Objects.requireNonNull(items); }

    public int size() { return items.length; }
    public E get(int index) { return items[index]; }
    public int indexOf(Object item) { return Lists.indexOf(item, items, 0, items.length); }
    public boolean contains(Object item) { return Lists.indexOf(item, items, 0, items.length) >= 0; }
    public Object[] toArray() { return Lists.copy(items, 0, items.length); }
    public void sort(Comparator<? super E> order) { ObjectSort.sort(items, 0, items.length, order); }
    public Iterator<E> iterator() { return new ArrayCursor<E>(items); }
    public Stream<E> stream() { return new Sources.OfArray<E>(items, 0, items.length); }

    public E set(int index, E item) {
        E old = items[index];
        items[index] = item;
        return old;
    }
}
