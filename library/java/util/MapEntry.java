package java.util;

/** A key and its value, as the library's maps hold them. */
class MapEntry<K, V> implements Map.Entry<K, V> {
    /** Which part of each entry an iterator yields. */
    static final int KEYS = 0, VALUES = 1, ENTRIES = 2;

    K key;
    V value;

    public K getKey() { return key; }
    public V getValue() { return value; }

    public V setValue(V replacement) {
        V old = value;
        value = replacement;
        return old;
    }

    public boolean equals(Object other) { return Maps.isEntry(key, value, other); }
    public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
    public String toString() { return key + "=" + value; }
}
