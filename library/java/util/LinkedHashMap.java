package java.util;

/** A hash table that iterates in the order of insertion or of use. {@link HashMap} keeps the links. */
@SuppressWarnings({"unchecked", "serial"})
public class LinkedHashMap<K, V> extends HashMap<K, V> implements Map<K, V> {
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

    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) { return false; }

    final void offerEldestForRemoval() {
        Object eldest = ring.newer;
        if (!removeEldestEntry((Map.Entry<K, V>) eldest)) return;
        HashMap.Node node = nodeWithKey(((HashMap.Node) eldest).key);
        if (node != null) dropNode(node);
    }
}
