package java.util;

import howwrong.Host;
import howwrong.Order;

/** A collection made from an iterator and a size. */
public abstract class AbstractCollection<E> implements Collection<E> {
    protected AbstractCollection() {}

    public abstract Iterator<E> iterator();
    public abstract int size();

    public boolean isEmpty() { return size() == 0; }
    public boolean contains(Object item) { return seek(item) != null; }
    public Object[] toArray() { return Lists.drain(iterator()); }
    public <T> T[] toArray(T[] target) { return Lists.into(Lists.drain(iterator()), target); }
    public boolean add(E item) { throw new UnsupportedOperationException(); }

    public boolean remove(Object item) {
        Iterator<E> cursor = seek(item);
        if (cursor == null) return false;
        if (Order.wasUnknown && !(this instanceof Set)) throw Host.unsupported("removing a value in an unknown order");
        cursor.remove();
        return true;
    }

    /** An iterator that has just passed {@code item}, or null. */
    private Iterator<E> seek(Object item) {
        for (Iterator<E> cursor = Order.any(this); cursor.hasNext(); ) {
            Object next = cursor.next();
            if (item == null ? next == null : item.equals(next)) return cursor;
        }
        return null;
    }

    public boolean containsAll(Collection<?> other) {
        for (Iterator<?> cursor = Order.any(other); cursor.hasNext(); ) {
            if (!contains(cursor.next())) return false;
        }
        return true;
    }

    public boolean addAll(Collection<? extends E> other) {
        boolean changed = false;
        for (E item : other) changed |= add(item);
        return changed;
    }

    public boolean removeAll(Collection<?> other) { return removeWhere(other, true); }
    public boolean retainAll(Collection<?> other) { return removeWhere(other, false); }

    private boolean removeWhere(Collection<?> other, boolean contained) {
        Objects.requireNonNull(other);
        boolean changed = false;
        for (Iterator<E> cursor = Order.any(this); cursor.hasNext(); ) {
            if (other.contains(cursor.next()) != contained) continue;
            cursor.remove();
            changed = true;
        }
        return changed;
    }

    public void clear() {
        for (Iterator<E> cursor = iterator(); cursor.hasNext(); cursor.remove()) cursor.next();
    }

    public String toString() {
        Object[] items = Order.anyArray(this);
        boolean unknown = Order.wasUnknown;
        if (items.length == 0) return "[]";
        for (int i = 0; i < items.length; i++) {
            if (items[i] == this) items[i] = "(this Collection)";
        }
        String text = Lists.bracketed(items);
        return unknown ? String.unknown() : text;
    }
}
