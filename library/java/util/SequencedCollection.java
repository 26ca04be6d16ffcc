package java.util;

/** A collection with a first and a last item. */
public interface SequencedCollection<E> extends Collection<E> {
    SequencedCollection<E> reversed();

    default void addFirst(E item) { throw new UnsupportedOperationException(); }
    default void addLast(E item) { throw new UnsupportedOperationException(); }
    default E getFirst() { return iterator().next(); }
    default E getLast() { return reversed().iterator().next(); }
    default E removeFirst() { return Reversed.takeNext(iterator()); }
    default E removeLast() { return Reversed.takeNext(reversed().iterator()); }
}
