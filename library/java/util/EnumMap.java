package java.util;

import howwrong.Host;
import howwrong.Order;
import java.io.Serializable;

/** A map from the constants of an enum, in their order. */
@SuppressWarnings({"unchecked", "serial"})
public class EnumMap<K extends Enum<K>, V> extends AbstractMap<K, V> implements Serializable, Cloneable {
    /** Null in a copy, which has only its keys to go by. */
    private Class<K> keyType;
    /** By ordinal: the entry, or null. It grows with the keys seen. */
    private Object[] slots = new Object[8];
    private int count;

    public EnumMap(Class<K> keyType) {
        if (keyType == null) keyType.getClass();
        this.keyType = keyType;
    }

    public EnumMap(EnumMap<K, ? extends V> other) { this((Map<K, ? extends V>) other); }

    public EnumMap(Map<K, ? extends V> other) {
        if (!(other instanceof EnumMap) && other.isEmpty()) {
            throw new IllegalArgumentException("Specified map is empty");
        }
        putAll(other);
    }

    private MapEntry<K, V> entryOf(Object key) {
        if (!(key instanceof Enum)) return null;
        int ordinal = ((Enum<?>) key).ordinal();
        MapEntry<K, V> entry = ordinal < slots.length ? (MapEntry<K, V>) slots[ordinal] : null;
        return entry != null && entry.key == key ? entry : null;
    }

    public int size() { return count; }
    public boolean containsKey(Object key) { return entryOf(key) != null; }

    public V get(Object key) {
        MapEntry<K, V> entry = entryOf(key);
        return entry == null ? null : entry.value;
    }

    public V put(K key, V value) {
        MapEntry<K, V> entry = entryOf(key);
        if (entry == null) {
            if (key.ordinal() >= slots.length) slots = (Object[]) Host.slice(slots, 0, 2 * key.ordinal());
            if (slots[key.ordinal()] != null || isForeign(key)) throw Host.unsupported("keys of two enums in one map");
            entry = new Slot();
            entry.key = key;
            slots[key.ordinal()] = entry;
            count++;
        }
        return entry.setValue(value);
    }

    /** A constant with a body has a class of its own, nested in the enum. */
    private boolean isForeign(Object key) {
        Object type = key.getClass();
        return keyType != null && type != keyType && !key.getClass().getName().startsWith(keyType.getName() + "$");
    }

    public void putAll(Map<? extends K, ? extends V> other) {
        for (Object entry : Order.anyArray(other.entrySet())) {
            put(((Map.Entry<K, V>) entry).getKey(), ((Map.Entry<K, V>) entry).getValue());
        }
    }

    public V remove(Object key) {
        MapEntry<K, V> entry = entryOf(key);
        if (entry == null) return null;
        slots[entry.key.ordinal()] = null;
        count--;
        return entry.value;
    }

    public EnumMap<K, V> clone() {
        EnumMap<K, V> copy = (EnumMap<K, V>) Host.shallowCopy(this);
        copy.slots = new Object[8];
        copy.count = 0;
        copy.valueView = null;
        copy.putAll(this);
        return copy;
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new AbstractSet<Map.Entry<K, V>>() {
            public int size() { return count; }
            public Iterator<Map.Entry<K, V>> iterator() { return new Cursor(); }
        };
    }

    /** The JDK's entries stand for a place in the map, so what one shows after its removal is not modelled. */
    private final class Slot extends MapEntry<K, V> {
        private void checkPresent() {
            if (entryOf(key) != this) throw Host.unsupported("an entry that has been removed from its EnumMap");
        }

        public K getKey() {
            checkPresent();
            return key;
        }

        public V getValue() {
            checkPresent();
            return value;
        }

        public V setValue(V replacement) {
            checkPresent();
            return super.setValue(replacement);
        }
    }

    /** It sees changes, and never throws for one. */
    private final class Cursor implements Iterator<Map.Entry<K, V>> {
        private int position;
        private MapEntry<K, V> latest;

        public boolean hasNext() {
            while (position < slots.length && slots[position] == null) position++;
            return position < slots.length;
        }

        public Map.Entry<K, V> next() {
            if (!hasNext()) throw new NoSuchElementException();
            latest = (MapEntry<K, V>) slots[position++];
            return latest;
        }

        public void remove() {
            if (latest == null) throw new IllegalStateException();
            EnumMap.this.remove(latest.key);
            latest = null;
        }
    }
}
