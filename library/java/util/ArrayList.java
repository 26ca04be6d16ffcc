package java.util;

import howwrong.Host;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A list in an array. The executors make and read lists through {@code items} and {@code size}. */
@SuppressWarnings({"unchecked", "serial"})
public class ArrayList<E> extends AbstractList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
    /** Null from {@code size} on. */
    Object[] items;
    int size;

    public ArrayList() { items = new Object[16]; }

    public ArrayList(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        Checks.capacity(capacity);
        items = new Object[16];
    }

    public ArrayList(Collection<? extends E> other) {
        Object[] given = other.toArray();
        size = given.length;
        items = new Object[size + 8];
        Host.copy(given, 0, items, 0, size);
    }

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public boolean contains(Object item) { return indexOf(item) >= 0; }
    public int lastIndexOf(Object item) { return Lists.lastIndexOf(item, items, 0, size); }
    public Object[] toArray() { return (Object[]) Host.slice(items, 0, size); }
    public <T> T[] toArray(T[] target) { return Lists.into((Object[]) Host.slice(items, 0, size), target); }
    public E getFirst() { return (E) items[Math.min(0, lastIndex())]; }
    public E getLast() { return (E) items[lastIndex()]; }
    public void trimToSize() { modCount++; }

    private int lastIndex() {
        if (size == 0) throw new NoSuchElementException();
        return size - 1;
    }

    public void ensureCapacity(int capacity) {
        Checks.capacity(capacity);
        if (capacity > size) modCount += Checks.UNSURE;
    }

    public int indexOf(Object item) {
        Object[] row = items;
        int count = size;
        if (item == null) return Lists.indexOf(null, row, 0, count);
        for (int i = 0; i < count; i++) {
            if (item.equals(row[i])) return i;
        }
        return -1;
    }

    public E get(int index) {
        if (index < 0 || index >= size) throw Checks.outOfBounds(index, size);
        return (E) items[index];
    }

    public E set(int index, E item) {
        if (index < 0 || index >= size) throw Checks.outOfBounds(index, size);
        Object[] row = items;
        Object old = row[index];
        row[index] = item;
        return (E) old;
    }

    public boolean add(E item) {
        int count = size;
        Object[] row = items;
        if (count == row.length) items = row = (Object[]) Host.slice(row, 0, 2 * count + 8);
        row[count] = item;
        size = count + 1;
        modCount++;
        return true;
    }

    public void add(int index, E item) {
        if (index < 0 || index > size) throw Checks.badPosition(index, size);
        openGap(index, 1);
        items[index] = item;
    }

    public boolean addAll(Collection<? extends E> other) { return insert(size, other.toArray()); }

    public boolean addAll(int index, Collection<? extends E> other) {
        if (index < 0 || index > size) throw Checks.badPosition(index, size);
        return insert(index, other.toArray());
    }

    private boolean insert(int index, Object[] added) {
        openGap(index, added.length);
        Host.copy(added, 0, items, index, added.length);
        return added.length > 0;
    }

    private void openGap(int index, int width) {
        if (size + width > items.length) items = (Object[]) Host.slice(items, 0, 2 * size + width + 8);
        Host.copy(items, index, items, index + width, size - index);
        size += width;
        modCount++;
    }

    public E remove(int index) {
        if (index < 0 || index >= size) throw Checks.outOfBounds(index, size);
        Object[] row = items;
        Object removed = row[index];
        int last = --size;
        Host.copy(row, index + 1, row, index, last - index);
        row[last] = null;
        modCount++;
        return (E) removed;
    }

    public boolean remove(Object item) {
        int index = Lists.indexOf(item, items, 0, size);
        if (index < 0) return false;
        closeGap(index, index + 1);
        return true;
    }

    public void clear() { closeGap(0, size); }

    protected void removeRange(int from, int to) {
        if (from < 0 || from > to || to > size) throw Host.unsupported("removeRange outside the list");
        closeGap(from, to);
    }

    private void closeGap(int from, int to) {
        int end = size;
        Host.copy(items, to, items, from, end - to);
        size = end - (to - from);
        for (int i = size; i < end; i++) items[i] = null;
        modCount++;
    }

    public boolean removeAll(Collection<?> other) { return removeWhere(other, true); }
    public boolean retainAll(Collection<?> other) { return removeWhere(other, false); }

    private boolean removeWhere(Collection<?> other, boolean contained) {
        Objects.requireNonNull(other);
        int kept = 0;
        int read = 0;
        try {
            for (; read < size; read++) {
                if (other.contains(items[read]) != contained) items[kept++] = items[read];
            }
        } finally {
            if (kept < read) closeGap(kept, read);
        }
        return kept < read;
    }

    public boolean removeIf(Predicate<? super E> test) {
        int seen = modCount;
        Object[] kept = Lists.without(test, items, size);
        if (modCount != seen) throw Checks.changed(modCount - seen);
        if (kept.length == size) return false;
        Host.copy(kept, 0, items, 0, kept.length);
        closeGap(kept.length, size);
        return true;
    }

    public void forEach(Consumer<? super E> action) {
        if (action == null) throw new NullPointerException();
        int seen = modCount;
        for (int i = 0; i < size; i++) {
            action.accept((E) items[i]);
            if (modCount != seen) throw Checks.changed(modCount - seen);
        }
    }

    public void replaceAll(UnaryOperator<E> change) {
        if (change == null) throw new NullPointerException();
        int seen = modCount;
        for (int i = 0; i < size; i++) {
            Object changed = change.apply((E) items[i]);
            if (modCount != seen) throw Checks.changeNotModelled();
            items[i] = changed;
        }
        modCount++;
    }

    public void sort(Comparator<? super E> order) {
        int seen = modCount;
        ObjectSort.sort(items, 0, size, order);
        if (modCount != seen) throw Checks.changeNotModelled();
        modCount++;
    }

    public boolean equals(Object other) {
        if (other == this || !(other instanceof ArrayList)) return super.equals(other);
        ArrayList<?> list = (ArrayList<?>) other;
        if (list.size != size) return false;
        for (int i = 0; i < size; i++) {
            if (!Objects.equals(items[i], list.items[i])) return false;
        }
        return true;
    }

    public int hashCode() { return Arrays.hashCode((Object[]) Host.slice(items, 0, size)); }

    public Object clone() {
        ArrayList<E> copy = (ArrayList<E>) Host.shallowCopy(this);
        copy.items = (Object[]) Host.shallowCopy(items);
        return copy;
    }

    public Stream<E> stream() { return new ArrayListSource<E>(this); }
    public ListIterator<E> listIterator() { return new ListCursor.Bounded<E>(this, 0); }

    public ListIterator<E> listIterator(int index) {
        if (index < 0 || index > size) throw Checks.badPosition(index, size);
        return new ListCursor.Bounded<E>(this, index);
    }

    public Iterator<E> iterator() {
        Forward<E> cursor = new Forward<E>();
        cursor.list = this;
        cursor.seen = modCount;
        return cursor;
    }

    private static final class Forward<E> implements Iterator<E> {
        ArrayList<E> list;
        int seen;
        int position;
        /** Where the latest removal left {@code position}: there is nothing to remove until it moves on. */
        int removedAt;

        public boolean hasNext() { return position != list.size; }

        public E next() {
            ArrayList<E> source = list;
            if (source.modCount != seen) throw Checks.changed(source.modCount - seen);
            int index = position;
            if (index >= source.size) throw new NoSuchElementException();
            position = index + 1;
            return (E) source.items[index];
        }

        public void remove() {
            if (position == removedAt) {
                if (list.modCount != seen) throw Checks.changeNotModelled();
                throw new IllegalStateException();
            }
            if (list.modCount != seen) throw Checks.changed(list.modCount - seen);
            list.remove(position - 1);
            removedAt = --position;
            seen = list.modCount;
        }

        public void forEachRemaining(Consumer<? super E> action) {
            Objects.requireNonNull(action);
            if (position >= list.size) return;
            while (position < list.size) action.accept(next());
            if (list.modCount != seen) throw Checks.changed(list.modCount - seen);
        }
    }
}
