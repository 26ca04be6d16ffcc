package java.util;

/** A hash table that iterates in the order of insertion or of use. {@link HashMap} keeps the links. */
@SuppressWarnings({"unchecked", "serial"})
public class LinkedHashMap<K, V> extends HashMap<K, V> implements SequencedMap<K, V> {
    public LinkedHashMap() { startRing(); }
    public LinkedHashMap(int capacity) { this(capacity, 0.75f, false); }
    public LinkedHashMap(int capacity, float load) { this(capacity, load, false); }

    public LinkedHashMap(int capacity, float load, boolean inAccessOrder) {
        super(capacity, load);
        this.inAccessOrder = inAccessOrder;
        startRing();
    }

    public LinkedHashMap(Map<? extends K, ? extends V> other) {
        startRing();
        takeEntriesOf(other, false);
    }

    public V putFirst(K key, V value) { return putAtEnd(key, value, false); }
    public V putLast(K key, V value) { return putAtEnd(key, value, true); }
    public SequencedMap<K, V> reversed() { return new RingViews.ReversedMap<K, V>(this); }
    public SequencedSet<K> sequencedKeySet() { return new RingViews.OfSet<K>(this, MapEntry.KEYS, false); }
    public SequencedCollection<V> sequencedValues() { return new RingViews.OfValues<V>(this, false); }

    public SequencedSet<Map.Entry<K, V>> sequencedEntrySet() {
        return new RingViews.OfSet<Map.Entry<K, V>>(this, MapEntry.ENTRIES, false);
    }

    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) { return false; }

    final void offerEldestForRemoval() {
        Object eldest = ring.newer;
        if (!removeEldestEntry((Map.Entry<K, V>) eldest)) return;
        HashMap.Node node = nodeWithKey(((HashMap.Node) eldest).key);
        if (node != null) dropNode(node);
    }
}
