package java.util;

import howwrong.Host;
import howwrong.IdentityHash;
import howwrong.Order;
import java.io.Serializable;

/** What {@code Set.of} returns. Its order changes from one run of the JVM to the next. */
@SuppressWarnings({"unchecked", "serial"})
final class FixedSet<E> extends ReadOnlyCollection<E> implements Set<E>, Serializable {
    static final String ORDER = "the order of Set.of or Map.of, which differs between runs";

    private final Object[] items;

    private FixedSet(Object[] items) { this.items = items; }

    /** Keeps {@code items}, which nobody else may hold. */
    static <E> Set<E> holding(Object... items) {
        for (int i = 0; i < items.length; i++) {
            if (find(items[i], items, i, items.length > 2) >= 0) {
                throw new IllegalArgumentException("duplicate element: " + items[i]);
            }
        }
        return new FixedSet<E>(items);
    }

    static <E> Set<E> copying(Collection<? extends E> other) {
        return other instanceof FixedSet ? (Set<E>) other : holding(Order.anyArray(new HashSet<E>(other)));
    }

    /** Where {@code key} is among the first {@code count} keys, or -1. {@code hashed} if the JDK would hash it. */
    static int find(Object key, Object[] keys, int count, boolean hashed) {
        if (key == null) key.getClass();
        for (int i = 0; i < count; i++) {
            if (!key.equals(keys[i])) continue;
            if (hashed && !IdentityHash.isPlainValue(key) && IdentityHash.ofKey(key) != IdentityHash.ofKey(keys[i])) {
                throw Host.unsupported("equal keys with different hash codes in Set.of or Map.of");
            }
            return i;
        }
        return -1;
    }

    public int size() { return items.length; }
    public boolean contains(Object item) { return find(item, items, items.length, items.length > 2) >= 0; }

    public Iterator<E> iterator() {
        Order.unknown(items.length, ORDER);
        return new ArrayCursor<E>(items);
    }

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof Set) || ((Set<?>) other).size() != items.length) return false;
        for (Object item : Order.anyArray((Set<?>) other)) {
            if (item == null || !contains(item)) return false;
        }
        return true;
    }

    public int hashCode() {
        int sum = 0;
        for (Object item : items) sum += item.hashCode();
        return sum;
    }
}
