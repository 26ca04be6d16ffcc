package java.util;

import howwrong.Host;

/** A set in the order of a comparator. */
public interface SortedSet<E> extends Set<E>, SequencedSet<E> {
    Comparator<? super E> comparator();
    SortedSet<E> subSet(E from, E to);
    SortedSet<E> headSet(E to);
    SortedSet<E> tailSet(E from);
    E first();
    E last();

    default E getFirst() { return first(); }
    default E getLast() { return last(); }
    default SortedSet<E> reversed() { throw Host.unsupported("`reversed` on a sorted set that is not navigable"); }
}
