package java.util;

/** A map with a first and a last entry. */
public interface SequencedMap<K, V> extends Map<K, V> {
    SequencedMap<K, V> reversed();

    default Map.Entry<K, V> firstEntry() { return Reversed.copyOfNext(entrySet().iterator(), false); }
    default Map.Entry<K, V> lastEntry() { return Reversed.copyOfNext(reversed().entrySet().iterator(), false); }
    default Map.Entry<K, V> pollFirstEntry() { return Reversed.copyOfNext(entrySet().iterator(), true); }
    default Map.Entry<K, V> pollLastEntry() { return Reversed.copyOfNext(reversed().entrySet().iterator(), true); }
    default V putFirst(K key, V value) { throw new UnsupportedOperationException(); }
    default V putLast(K key, V value) { throw new UnsupportedOperationException(); }
}
