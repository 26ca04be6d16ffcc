package java.util;

/** The comparators that know their own reverse. */
@SuppressWarnings("unchecked")
final class Orderings {
    private static Comparator<?> ascending;
    private static Comparator<?> descending;

    private Orderings() {}

    static Comparator<?> ascending() {
        if (ascending == null) ascending = new Ascending();
        return ascending;
    }

    static Comparator<?> descending() {
        if (descending == null) descending = new Descending();
        return descending;
    }

    /** A null {@code order} is the natural one. */
    static <T> Comparator<T> reversed(Comparator<T> order) {
        if (order == null || order instanceof Ascending) return (Comparator<T>) descending();
        if (order instanceof Descending) return (Comparator<T>) ascending();
        return order instanceof Reversed ? ((Reversed<T>) order).forward : new Reversed<T>(order);
    }

    static final class Ascending implements Comparator<Object> {
        public int compare(Object a, Object b) { return ((Comparable<Object>) a).compareTo((Comparable<?>) b); }
    }

    static final class Descending implements Comparator<Object> {
        public int compare(Object a, Object b) { return ((Comparable<Object>) b).compareTo((Comparable<?>) a); }
    }

    private static final class Reversed<T> implements Comparator<T> {
        final Comparator<T> forward;

        Reversed(Comparator<T> forward) { this.forward = forward; }

        public int compare(T a, T b) { return forward.compare(b, a); }
        public int hashCode() { return forward.hashCode() ^ Integer.MIN_VALUE; }

        public boolean equals(Object other) {
            return other instanceof Reversed && forward.equals(((Reversed<?>) other).forward);
        }
    }

    static final class WithNulls<T> implements Comparator<T> {
        /** How null compares with anything else. */
        private final int nullSign;
        /** Null if all other values are equal. */
        private final Comparator<T> others;

        WithNulls(int nullSign, Comparator<T> others) {
            this.nullSign = nullSign;
            this.others = others;
        }

        public int compare(T a, T b) {
            if (a == null || b == null) return a == b ? 0 : a == null ? nullSign : -nullSign;
            return others == null ? 0 : others.compare(a, b);
        }

        public Comparator<T> reversed() {
            return new WithNulls<T>(-nullSign, others == null ? null : others.reversed());
        }

        /** The tie-break never sees null. */
        public Comparator<T> thenComparing(Comparator<? super T> tieBreak) {
            Objects.requireNonNull(tieBreak);
            if (others == null) return new WithNulls<T>(nullSign, (Comparator<T>) tieBreak);
            return new WithNulls<T>(nullSign, others.thenComparing(tieBreak));
        }
    }
}
