package java.util;

import howwrong.stream.Watchful;
import java.util.function.Consumer;

/** A list iterator that works through the list's indexed methods. */
class ListCursor<E> implements ListIterator<E>, Watchful {
    private final AbstractList<E> list;
    private int seen;
    int position;
    /** The index that {@code remove} and {@code set} act on, or -1. */
    private int latest = -1;

    ListCursor(AbstractList<E> list, int position) {
        this.list = list;
        this.position = position;
        seen = list.modCount;
    }

    public boolean hasNext() { return position != list.size(); }
    public boolean hasPrevious() { return position != 0; }
    public int nextIndex() { return position; }
    public int previousIndex() { return position - 1; }
    public boolean collectionChanged() { return list.modCount != seen; }

    public E next() {
        E item = visit(position);
        position++;
        return item;
    }

    public E previous() {
        E item = visit(position - 1);
        position--;
        return item;
    }

    private E visit(int index) {
        checkUnchanged();
        E item = itemAt(index);
        latest = index;
        return item;
    }

    E itemAt(int index) {
        try {
            return list.get(index);
        } catch (IndexOutOfBoundsException pastTheEnd) {
            throw new NoSuchElementException(pastTheEnd);
        }
    }

    public void remove() {
        checkVisited();
        list.remove(latest);
        position = latest;
        latest = -1;
        seen = list.modCount;
    }

    public void set(E item) {
        checkVisited();
        list.set(latest, item);
        seen = list.modCount;
    }

    public void add(E item) {
        checkUnchanged();
        list.add(position, item);
        position++;
        latest = -1;
        seen = list.modCount;
    }

    public void forEachRemaining(Consumer<? super E> action) {
        Objects.requireNonNull(action);
        try {
            while (!collectionChanged() && hasNext()) action.accept(next());
        } catch (RuntimeException failure) {
            // Lists differ in where this leaves the iterator.
            seen -= Checks.UNSURE;
            throw failure;
        }
        if (collectionChanged()) throw Checks.changeNotModelled();
    }

    private void checkVisited() {
        if (latest < 0) {
            // Lists differ in which of the two faults they report.
            if (collectionChanged()) throw Checks.changeNotModelled();
            throw new IllegalStateException();
        }
        checkUnchanged();
    }

    void checkUnchanged() {
        if (list.modCount != seen) throw Checks.changed(list.modCount - seen);
    }

    /** For lists that check their own bounds, and so report running off an end without a cause. */
    static class Bounded<E> extends ListCursor<E> {
        private final AbstractList<E> bounded;

        Bounded(AbstractList<E> list, int position) {
            super(list, position);
            bounded = list;
        }

        E itemAt(int index) {
            if (index < 0 || index >= bounded.size()) throw new NoSuchElementException();
            return bounded.get(index);
        }
    }
}
