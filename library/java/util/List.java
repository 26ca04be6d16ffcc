package java.util;

import java.util.function.UnaryOperator;

/** A sequence with an index. */
@SuppressWarnings({"unchecked", "varargs"})
public interface List<E> extends SequencedCollection<E> {
    E get(int index);
    E set(int index, E item);
    void add(int index, E item);
    E remove(int index);
    boolean addAll(int index, Collection<? extends E> other);
    int indexOf(Object item);
    int lastIndexOf(Object item);
    ListIterator<E> listIterator();
    ListIterator<E> listIterator(int index);
    List<E> subList(int from, int to);

    default void addFirst(E item) { add(0, item); }
    default void addLast(E item) { add(item); }
    default E getFirst() { return get(Checks.endOf(this, false)); }
    default E getLast() { return get(Checks.endOf(this, true)); }
    default E removeFirst() { return remove(Checks.endOf(this, false)); }
    default E removeLast() { return remove(Checks.endOf(this, true)); }
    default List<E> reversed() { return ReversedList.of(this); }

    default void replaceAll(UnaryOperator<E> change) {
        Objects.requireNonNull(change);
        for (ListIterator<E> cursor = listIterator(); cursor.hasNext(); ) cursor.set(change.apply(cursor.next()));
    }

    default void sort(Comparator<? super E> order) {
        Object[] sorted = toArray();
        ObjectSort.sort(sorted, 0, sorted.length, order);
        Lists.overwrite(this, sorted);
    }

    static <E> List<E> of() { return FixedList.holding(); }
    static <E> List<E> of(E a) { return FixedList.holding(a); }
    static <E> List<E> of(E a, E b) { return FixedList.holding(a, b); }
    static <E> List<E> of(E a, E b, E c) { return FixedList.holding(a, b, c); }
    static <E> List<E> of(E a, E b, E c, E d) { return FixedList.holding(a, b, c, d); }
    static <E> List<E> of(E a, E b, E c, E d, E e) { return FixedList.holding(a, b, c, d, e); }
    static <E> List<E> of(E a, E b, E c, E d, E e, E f) { return FixedList.holding(a, b, c, d, e, f); }
    static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g) { return FixedList.holding(a, b, c, d, e, f, g); }
    static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g, E h) { return FixedList.holding(a, b, c, d, e, f, g, h); }

    static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i) {
        return FixedList.holding(a, b, c, d, e, f, g, h, i);
    }

    static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i, E j) {
        return FixedList.holding(a, b, c, d, e, f, g, h, i, j);
    }

    @SafeVarargs
    static <E> List<E> of(E... items) { return FixedList.holding(Lists.copy(items, 0, items.length)); }

    static <E> List<E> copyOf(Collection<? extends E> items) { return FixedList.copying(items); }
}
