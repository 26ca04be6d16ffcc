package java.util;

import java.io.Serializable;

/** A hash set that iterates in the order of insertion. */
@SuppressWarnings("serial")
public class LinkedHashSet<E> extends HashSet<E> implements SequencedSet<E>, Cloneable, Serializable {
    public LinkedHashSet() { table.startRing(); }
    public LinkedHashSet(int capacity) { this(capacity, 0.75f); }

    public LinkedHashSet(int capacity, float load) {
        super(capacity, load);
        table.startRing();
    }

    public LinkedHashSet(Collection<? extends E> other) {
        table.startRing();
        addAll(other);
    }

    public void addFirst(E item) { table.putAtEnd(item, this, false); }
    public void addLast(E item) { table.putAtEnd(item, this, true); }
    public SequencedSet<E> reversed() { return new RingViews.OfLinkedHashSet<E>(this); }
}
