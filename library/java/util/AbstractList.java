package java.util;

/** A list made from {@code get} and {@code size}. */
public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    protected transient int modCount;

    protected AbstractList() {}

    public abstract E get(int index);

    public E set(int index, E item) { throw new UnsupportedOperationException(); }
    public void add(int index, E item) { throw new UnsupportedOperationException(); }
    public E remove(int index) { throw new UnsupportedOperationException(); }

    public boolean add(E item) {
        add(size(), item);
        return true;
    }

    public boolean addAll(int index, Collection<? extends E> other) {
        if (index < 0 || index > size()) throw Checks.badPosition(index, size());
        int at = index;
        for (E item : other) add(at++, item);
        return at > index;
    }

    public int indexOf(Object item) {
        for (ListIterator<E> cursor = listIterator(); cursor.hasNext(); ) {
            Object next = cursor.next();
            if (item == null ? next == null : item.equals(next)) return cursor.previousIndex();
        }
        return -1;
    }

    public int lastIndexOf(Object item) {
        for (ListIterator<E> cursor = listIterator(size()); cursor.hasPrevious(); ) {
            Object previous = cursor.previous();
            if (item == null ? previous == null : item.equals(previous)) return cursor.nextIndex();
        }
        return -1;
    }

    public void clear() { removeRange(0, size()); }

    protected void removeRange(int from, int to) {
        ListIterator<E> cursor = listIterator(from);
        for (int left = to - from; left > 0; left--) {
            cursor.next();
            cursor.remove();
        }
    }

    public Iterator<E> iterator() { return new ListCursor<E>(this, 0); }
    public ListIterator<E> listIterator() { return listIterator(0); }

    public ListIterator<E> listIterator(int index) {
        if (index < 0 || index > size()) throw Checks.badPosition(index, size());
        return new ListCursor<E>(this, index);
    }

    public List<E> subList(int from, int to) {
        Checks.listRange(size(), from, to);
        return ListWindow.on(this, null, from, to - from);
    }

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof List)) return false;
        Iterator<E> mine = listIterator();
        Iterator<?> theirs = ((List<?>) other).listIterator();
        while (mine.hasNext()) {
            if (!theirs.hasNext() || !Objects.equals(mine.next(), theirs.next())) return false;
        }
        return !theirs.hasNext();
    }

    public int hashCode() {
        int hash = 1;
        for (E item : this) hash = hash * 31 + Objects.hashCode(item);
        return hash;
    }
}
