package java.util;

/** A collection without duplicates. */
@SuppressWarnings("varargs")
public interface Set<E> extends Collection<E> {
    static <E> Set<E> of() { return FixedSet.holding(); }
    static <E> Set<E> of(E a) { return FixedSet.holding(a); }
    static <E> Set<E> of(E a, E b) { return FixedSet.holding(a, b); }
    static <E> Set<E> of(E a, E b, E c) { return FixedSet.holding(a, b, c); }
    static <E> Set<E> of(E a, E b, E c, E d) { return FixedSet.holding(a, b, c, d); }
    static <E> Set<E> of(E a, E b, E c, E d, E e) { return FixedSet.holding(a, b, c, d, e); }
    static <E> Set<E> of(E a, E b, E c, E d, E e, E f) { return FixedSet.holding(a, b, c, d, e, f); }
    static <E> Set<E> of(E a, E b, E c, E d, E e, E f, E g) { return FixedSet.holding(a, b, c, d, e, f, g); }
    static <E> Set<E> of(E a, E b, E c, E d, E e, E f, E g, E h) { return FixedSet.holding(a, b, c, d, e, f, g, h); }

    static <E> Set<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i) {
        return FixedSet.holding(a, b, c, d, e, f, g, h, i);
    }

    static <E> Set<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i, E j) {
        return FixedSet.holding(a, b, c, d, e, f, g, h, i, j);
    }

    @SafeVarargs
    static <E> Set<E> of(E... items) { return FixedSet.holding(Lists.copy(items, 0, items.length)); }

    static <E> Set<E> copyOf(Collection<? extends E> items) { return FixedSet.copying(items); }
}
