package java.util;

import howwrong.Order;

/** A set made from an iterator and a size. */
public abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
    protected AbstractSet() {}

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof Set) || ((Set<?>) other).size() != size()) return false;
        try {
            return containsAll((Set<?>) other);
        } catch (ClassCastException | NullPointerException foreignItem) {
            return false;
        }
    }

    public int hashCode() {
        int sum = 0;
        for (Iterator<E> cursor = Order.any(this); cursor.hasNext(); ) sum += Objects.hashCode(cursor.next());
        return sum;
    }

    public boolean removeAll(Collection<?> other) {
        Objects.requireNonNull(other);
        if (size() <= other.size()) return super.removeAll(other);
        boolean changed = false;
        for (Iterator<?> cursor = Order.any(other); cursor.hasNext(); ) changed |= remove(cursor.next());
        return changed;
    }
}
