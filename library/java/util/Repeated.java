package java.util;

import java.io.Serializable;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The collections that hold nothing, one item, or one item many times. They allow a change that changes nothing. */
@SuppressWarnings({"unchecked", "serial"})
final class Repeated {
    private static List<?> emptyList;
    private static Set<?> emptySet;
    private static Map<?, ?> emptyMap;

    private Repeated() {}

    static <E> List<E> emptyList() {
        if (emptyList == null) emptyList = new Empty<E>();
        return (List<E>) emptyList;
    }

    static <E> Set<E> emptySet() {
        if (emptySet == null) emptySet = new SmallSet<E>(new Object[0]);
        return (Set<E>) emptySet;
    }

    static <K, V> Map<K, V> emptyMap() {
        if (emptyMap == null) emptyMap = new SmallMap<K, V>(new Object[0]);
        return (Map<K, V>) emptyMap;
    }

    static class Copies<E> extends AbstractList<E> implements RandomAccess, Serializable {
        final E item;
        private final int count;

        Copies(E item, int count) {
            this.item = item;
            this.count = count;
        }

        public int size() { return count; }

        public E get(int index) {
            if (index < 0 || index >= count) throw Checks.badPosition(index, count);
            return item;
        }

        public Object[] toArray() {
            Object[] all = new Object[count];
            for (int i = 0; i < all.length; i++) all[i] = item;
            return all;
        }

        public List<E> subList(int from, int to) {
            Checks.listRange(count, from, to);
            return new Copies<E>(item, to - from);
        }
    }

    private static final class Empty<E> extends AbstractList<E> implements RandomAccess, Serializable {
        public int size() { return 0; }
        public E get(int index) { throw new IndexOutOfBoundsException("Index: " + index); }
        public Iterator<E> iterator() { return listIterator(); }
        public ListIterator<E> listIterator() { return new ListCursor.Bounded<E>(this, 0); }
    }

    static final class Single<E> extends AbstractList<E> implements RandomAccess, Serializable {
        private final E item;

        Single(E item) { this.item = item; }

        public int size() { return 1; }
        public Iterator<E> iterator() { return new Unmodifiable.Position<E>(new ArrayCursor<E>(new Object[] {item})); }
        public boolean removeIf(Predicate<? super E> test) { throw new UnsupportedOperationException(); }
        public void replaceAll(UnaryOperator<E> change) { throw new UnsupportedOperationException(); }
        public void sort(Comparator<? super E> order) {}

        public E get(int index) {
            if (index != 0) throw Checks.badPosition(index, 1);
            return item;
        }
    }

    /** No item, or one. */
    static final class SmallSet<E> extends AbstractSet<E> implements Serializable {
        private final Object[] items;

        SmallSet(Object[] items) { this.items = items; }

        public int size() { return items.length; }

        public Iterator<E> iterator() {
            if (items.length == 0) return Repeated.<E>emptyList().iterator();
            return new Unmodifiable.Position<E>(new ArrayCursor<E>(items));
        }

        public boolean removeIf(Predicate<? super E> test) {
            if (items.length > 0) throw new UnsupportedOperationException();
            return super.removeIf(test);
        }
    }

    /** No entry, or one. */
    static final class SmallMap<K, V> extends ReadOnlyMap<K, V> implements Serializable {
        private final Object[] entries;

        SmallMap(Object[] entries) { this.entries = entries; }

        public Set<Map.Entry<K, V>> entrySet() { return new SmallSet<Map.Entry<K, V>>(entries); }
        public Set<K> keySet() { return new SmallSet<K>(Lists.drain(super.keySet().iterator())); }
        public Collection<V> values() { return new SmallSet<V>(Lists.drain(super.values().iterator())); }
        public void clear() { entrySet().clear(); }

        public V remove(Object key) {
            if (containsKey(key)) throw refusal();
            return null;
        }

        public void putAll(Map<? extends K, ? extends V> other) {
            if (!other.isEmpty()) throw refusal();
        }

        public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
            if (entries.length > 0) throw refusal();
            Objects.requireNonNull(change);
        }
    }
}
