package java.util;

import howwrong.Order;
import java.io.Serializable;

/** What {@code Map.of} returns. Its order changes from one run of the JVM to the next. */
@SuppressWarnings({"unchecked", "serial"})
final class FixedMap<K, V> extends ReadOnlyMap<K, V> implements Serializable {
    private final Object[] keys;
    private final Object[] values;

    private FixedMap(int size) {
        keys = new Object[size];
        values = new Object[size];
    }

    static <K, V> Map<K, V> holding(Object... keysAndValues) {
        int size = keysAndValues.length / 2;
        FixedMap<K, V> map = new FixedMap<K, V>(size);
        for (int i = 0; i < size; i++) {
            Object key = keysAndValues[2 * i];
            Object value = keysAndValues[2 * i + 1];
            if (key == null || value == null) throw new NullPointerException();
            if (FixedSet.find(key, map.keys, i, true) >= 0) throw new IllegalArgumentException("duplicate key: " + key);
            map.keys[i] = key;
            map.values[i] = value;
        }
        return map;
    }

    static <K, V> Map<K, V> ofEntries(Object[] entries) {
        Object[] keysAndValues = new Object[2 * entries.length];
        for (int i = 0; i < entries.length; i++) {
            keysAndValues[2 * i] = ((Map.Entry<?, ?>) entries[i]).getKey();
            keysAndValues[2 * i + 1] = ((Map.Entry<?, ?>) entries[i]).getValue();
        }
        return holding(keysAndValues);
    }

    public int size() { return keys.length; }
    public boolean containsKey(Object key) { return get(key) != null; }
    public boolean containsValue(Object value) { return FixedSet.find(value, values, values.length, false) >= 0; }

    public V get(Object key) {
        int index = FixedSet.find(key, keys, keys.length, keys.length > 1);
        return index < 0 ? null : (V) values[index];
    }

    public Set<Map.Entry<K, V>> entrySet() {
        Object[] pairs = new Object[keys.length];
        for (int i = 0; i < pairs.length; i++) pairs[i] = new Pair<Object, Object>(keys[i], values[i]);
        return pairs.length == 1 ? FixedSet.holding(pairs) : new Entries<Map.Entry<K, V>>(pairs);
    }

    private static final class Entries<E> extends AbstractSet<E> {
        private final Object[] pairs;

        Entries(Object[] pairs) { this.pairs = pairs; }

        public int size() { return pairs.length; }

        public Iterator<E> iterator() {
            Order.unknown(pairs.length, FixedSet.ORDER);
            return new ArrayCursor<E>(pairs);
        }
    }

    /** What {@code Map.entry} returns. */
    static final class Pair<K, V> extends MapEntry<K, V> {
        Pair(K key, V value) {
            this.key = key;
            this.value = value;
        }

        public V setValue(V replacement) { throw new UnsupportedOperationException("not supported"); }
    }
}
