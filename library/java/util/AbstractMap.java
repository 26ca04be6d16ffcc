package java.util;

import howwrong.Order;
import java.io.Serializable;

/** A map made from its set of entries. */
@SuppressWarnings({"unchecked", "serial"})
public abstract class AbstractMap<K, V> implements Map<K, V> {
    /** Made on first use, and kept, since a collection of values equals only itself. */
    Collection<V> valueView;

    protected AbstractMap() {}

    public abstract Set<Map.Entry<K, V>> entrySet();

    public int size() { return entrySet().size(); }
    public boolean isEmpty() { return size() == 0; }
    public boolean containsKey(Object key) { return entryFor(Order.any(entrySet()), key) != null; }
    public V put(K key, V value) { throw new UnsupportedOperationException(); }
    public void clear() { entrySet().clear(); }

    public V get(Object key) {
        Map.Entry<K, V> entry = entryFor(Order.any(entrySet()), key);
        return entry == null ? null : entry.getValue();
    }

    public V remove(Object key) {
        Iterator<Map.Entry<K, V>> cursor = Order.any(entrySet());
        Map.Entry<K, V> entry = entryFor(cursor, key);
        if (entry == null) return null;
        V removed = entry.getValue();
        cursor.remove();
        return removed;
    }

    private Map.Entry<K, V> entryFor(Iterator<Map.Entry<K, V>> cursor, Object key) {
        while (cursor.hasNext()) {
            Map.Entry<K, V> entry = cursor.next();
            if (Objects.equals(key, entry.getKey())) return entry;
        }
        return null;
    }

    public boolean containsValue(Object value) {
        for (Iterator<Map.Entry<K, V>> cursor = Order.any(entrySet()); cursor.hasNext(); ) {
            if (Objects.equals(value, cursor.next().getValue())) return true;
        }
        return false;
    }

    public void putAll(Map<? extends K, ? extends V> other) {
        for (Map.Entry<K, V> entry : ((Map<K, V>) other).entrySet()) put(entry.getKey(), entry.getValue());
    }

    public Set<K> keySet() {
        return new AbstractSet<K>() {
            public int size() { return AbstractMap.this.size(); }
            public boolean contains(Object key) { return containsKey(key); }
            public void clear() { AbstractMap.this.clear(); }
            public Iterator<K> iterator() { return new Parts<K>(entrySet().iterator(), true); }
        };
    }

    public Collection<V> values() {
        if (valueView != null) return valueView;
        valueView = new AbstractCollection<V>() {
            public int size() { return AbstractMap.this.size(); }
            public boolean contains(Object value) { return containsValue(value); }
            public void clear() { AbstractMap.this.clear(); }
            public Iterator<V> iterator() { return new Parts<V>(entrySet().iterator(), false); }
        };
        return valueView;
    }

    private static final class Parts<T> implements Iterator<T> {
        private final Iterator<?> entries;
        private final boolean keys;

        Parts(Iterator<?> entries, boolean keys) {
            this.entries = entries;
            this.keys = keys;
        }

        public boolean hasNext() { return entries.hasNext(); }
        public void remove() { entries.remove(); }

        public T next() {
            Map.Entry<T, T> entry = (Map.Entry<T, T>) entries.next();
            return keys ? entry.getKey() : entry.getValue();
        }
    }

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof Map) || ((Map<?, ?>) other).size() != size()) return false;
        Map<?, ?> map = (Map<?, ?>) other;
        try {
            for (Iterator<Map.Entry<K, V>> cursor = Order.any(entrySet()); cursor.hasNext(); ) {
                Map.Entry<K, V> entry = cursor.next();
                K key = entry.getKey();
                V value = entry.getValue();
                if (value == null ? !Maps.holds(map, key, null) : !value.equals(map.get(key))) return false;
            }
            return true;
        } catch (ClassCastException | NullPointerException foreignKey) {
            return false;
        }
    }

    public int hashCode() {
        int sum = 0;
        for (Object entry : Order.anyArray(entrySet())) sum += entry.hashCode();
        return sum;
    }

    public String toString() {
        Object[] parts = Order.anyArray(entrySet());
        boolean unknown = Order.wasUnknown;
        if (parts.length == 0) return "{}";
        for (int i = 0; i < parts.length; i++) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) parts[i];
            parts[i] = shown(entry.getKey()) + "=" + shown(entry.getValue());
        }
        return unknown ? String.unknown() : "{" + Lists.joined(parts, 0, parts.length) + "}";
    }

    private Object shown(Object part) { return part == this ? "(this Map)" : part; }

    /** A pair whose value can be replaced. */
    public static class SimpleEntry<K, V> extends MapEntry<K, V> implements Serializable {
        public SimpleEntry(K key, V value) {
            this.key = key;
            this.value = value;
        }

        public SimpleEntry(Map.Entry<? extends K, ? extends V> entry) { this(entry.getKey(), entry.getValue()); }
    }

    /** A pair that cannot change. */
    public static class SimpleImmutableEntry<K, V> extends MapEntry<K, V> implements Serializable {
        public SimpleImmutableEntry(K key, V value) {
            this.key = key;
            this.value = value;
        }

        public SimpleImmutableEntry(Map.Entry<? extends K, ? extends V> entry) {
            this(entry.getKey(), entry.getValue());
        }

        public V setValue(V replacement) { throw new UnsupportedOperationException(); }
    }
}
