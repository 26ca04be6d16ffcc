package java.util;

import howwrong.Classes;
import howwrong.Host;
import howwrong.IdentityHash;
import howwrong.Order;
import howwrong.Release;
import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A hash table with chained buckets, which iterates in the JDK's order.
 *
 * <p>That order follows from these rules. {@code put} adds at the end of a chain and then grows the table if it is over
 * its limit. {@code merge} and the {@code compute} methods grow it beforehand, and add at the front. Growing keeps the
 * order within a chain. A crowded chain grows a small table, and in a large one becomes a tree, whose order is not
 * modelled. The linked order of {@code LinkedHashMap} is kept here too, so that the common paths have no hooks.
 */
@SuppressWarnings({"unchecked", "serial"})
public class HashMap<K, V> extends AbstractMap<K, V> implements Map<K, V>, Cloneable, Serializable {
    private static final int CROWDED = 8;
    private static final int SMALLEST_WITH_TREES = 64;

    Node[] buckets;
    int count;
    int changes;
    /** The count above which the table grows. */
    private int limit;
    private float load;
    /** The capacity that the constructor was asked for, or 0 for the default. */
    private int asked;
    /** Whether the JDK would have made its table yet. Until then {@code putAll} chooses the capacity. */
    private boolean inUse;
    /** Why the order is unknown, or null. */
    String unknownOrder;
    /** Where hashes are hidden, the order that was picked when {@code changes} was {@code pickedAt}. */
    private Node[] picked;
    private int pickedAt;

    /** For a linked map, the node that closes the ring of entries: the oldest comes after it. Otherwise null. */
    Node ring;
    boolean inAccessOrder;

    static final class Node extends MapEntry<Object, Object> {
        int hash;
        Node chained;
        Node older;
        Node newer;
    }

    public HashMap() {
        buckets = new Node[16];
        limit = 12;
        load = 0.75f;
    }

    public HashMap(int capacity) { this(capacity, 0.75f); }

    public HashMap(int capacity, float load) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacity);
        if (!(load > 0)) throw new IllegalArgumentException("Illegal load factor: " + load);
        this.load = load;
        startWith(capacity);
    }

    public HashMap(Map<? extends K, ? extends V> other) {
        this();
        takeEntriesOf(other, false);
    }

    public static <K, V> HashMap<K, V> newHashMap(int size) { return new HashMap<K, V>(capacityFor(size, "mappings")); }

    static int capacityFor(int size, float load) {
        return Release.number() == 17 ? (int) (size / load + 1) : (int) Math.ceil(size / (double) load);
    }

    static int capacityFor(int size, String what) {
        if (size < 0) throw new IllegalArgumentException("Negative number of " + what + ": " + size);
        return capacityFor(size, 0.75f);
    }

    private void startWith(int capacity) {
        Checks.capacity(capacity);
        asked = 1;
        while (asked < capacity) asked *= 2;
        buckets = new Node[asked];
        limit = (int) (asked * load);
    }

    private int hashOf(Object key) {
        if (key == null) return 0;
        if (Classes.areRunning() && IdentityHash.isPlainValue(key) && Classes.hidesHashes()) {
            if (unknownOrder == null) unknownOrder = Order.HIDDEN;
            return 0;
        }
        if (key instanceof String || key instanceof Character) return key.hashCode();
        int hash = IdentityHash.ofKey(key);
        if (IdentityHash.mayAffect(key)) unknownOrder = "the order of keys whose `hashCode()` may differ between runs";
        return hash;
    }

    private static boolean isSameKey(Object key, Object other) {
        // Whether two equal boxes are one object would split a class of inputs for nothing.
        if (Classes.areRunning() && IdentityHash.isPlainValue(key)) return key.equals(other);
        return key == other || key != null && key.equals(other);
    }

    final Node nodeWithKey(Object key) {
        if (count == 0) return null;
        int hash = key instanceof Integer && !Classes.areRunning() ? key.hashCode() : hashOf(key);
        Node[] table = buckets;
        for (Node node = table[(hash ^ hash >>> 16) & table.length - 1]; node != null; node = node.chained) {
            if (node.hash == hash && isSameKey(key, node.key)) return node;
        }
        return null;
    }

    public int size() { return count; }
    public boolean isEmpty() { return count == 0; }
    public boolean containsKey(Object key) { return nodeWithKey(key) != null; }

    public V get(Object key) {
        Node node = nodeWithKey(key);
        if (node == null) return null;
        if (inAccessOrder) markUsed(node);
        return (V) node.value;
    }

    public V getOrDefault(Object key, V fallback) {
        Node node = nodeWithKey(key);
        if (node == null) return fallback;
        if (inAccessOrder) markUsed(node);
        return (V) node.value;
    }

    public V put(K key, V value) {
        Node node = nodeOrAppend(key, value, true);
        if (node == null) return null;
        Object old = node.value;
        node.value = value;
        return (V) old;
    }

    public V putIfAbsent(K key, V value) {
        Node node = nodeOrAppend(key, value, true);
        if (node == null) return null;
        Object old = node.value;
        if (old == null) node.value = value;
        return (V) old;
    }

    /** The key's node if it has one. Otherwise adds the entry as {@code put} does, and returns null. */
    final Node nodeOrAppend(Object key, Object value, boolean mayEvict) {
        int hash = key instanceof Integer && !Classes.areRunning() ? key.hashCode() : hashOf(key);
        Node[] table = buckets;
        int index = (hash ^ hash >>> 16) & table.length - 1;
        Node last = null;
        int length = 0;
        for (Node node = table[index]; node != null; node = node.chained) {
            if (node.hash == hash && isSameKey(key, node.key)) {
                if (inAccessOrder) markUsed(node);
                return node;
            }
            last = node;
            length++;
        }
        Node added = new Node();
        added.hash = hash;
        added.key = key;
        added.value = value;
        if (last == null) {
            table[index] = added;
        } else {
            last.chained = added;
            if (length >= CROWDED) relieve(key);
        }
        changes++;
        if (++count > limit) grow();
        if (ring != null) enrol(added, mayEvict);
        return null;
    }

    /** The first half of {@code merge} and {@code compute}: grows a table that is over its limit, and finds the key. */
    private Node prepare(Object key, int hash) {
        inUse = true;
        if (count > limit) {
            grow();
            // The JDK's iterators go on unaware in the new table.
            if (ring == null) changes += Checks.UNSURE;
        }
        Node[] table = buckets;
        for (Node node = table[(hash ^ hash >>> 16) & table.length - 1]; node != null; node = node.chained) {
            if (node.hash == hash && isSameKey(key, node.key)) return node;
        }
        return null;
    }

    /** The second half: gives {@code node}, which may be null, its new value, which may be null too. */
    private V settle(Node node, Object key, int hash, Object value, int seen) {
        if (changes != seen) throw Checks.changed(changes - seen);
        if (node == null) {
            if (value != null) prepend(key, hash, value);
        } else if (value == null) {
            dropNode(node);
        } else {
            node.value = value;
            if (inAccessOrder) markUsed(node);
        }
        return (V) value;
    }

    private void prepend(Object key, int hash, Object value) {
        Node[] table = buckets;
        int index = (hash ^ hash >>> 16) & table.length - 1;
        Node added = new Node();
        added.hash = hash;
        added.key = key;
        added.value = value;
        added.chained = table[index];
        table[index] = added;
        changes++;
        if (++count >= CROWDED) {
            int length = 0;
            for (Node node = added; node != null; node = node.chained) length++;
            if (length >= CROWDED) relieve(key);
        }
        if (ring != null) enrol(added, true);
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> join) {
        if (value == null || join == null) throw new NullPointerException();
        int hash = key instanceof Integer && !Classes.areRunning() ? key.hashCode() : hashOf(key);
        Node node = prepare(key, hash);
        int seen = changes;
        if (node != null && node.value != null) value = join.apply((V) node.value, value);
        return settle(node, key, hash, value, seen);
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        if (change == null) throw new NullPointerException();
        int hash = key instanceof Integer && !Classes.areRunning() ? key.hashCode() : hashOf(key);
        Node node = prepare(key, hash);
        int seen = changes;
        return settle(node, key, hash, change.apply(key, node == null ? null : (V) node.value), seen);
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> make) {
        if (make == null) throw new NullPointerException();
        int hash = key instanceof Integer && !Classes.areRunning() ? key.hashCode() : hashOf(key);
        Node node = prepare(key, hash);
        if (node != null && node.value != null) {
            if (inAccessOrder) markUsed(node);
            return (V) node.value;
        }
        int seen = changes;
        V made = make.apply(key);
        return settle(made == null ? null : node, key, hash, made, seen);
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        if (change == null) throw new NullPointerException();
        Node node = nodeWithKey(key);
        if (node == null || node.value == null) return null;
        int seen = changes;
        return settle(node, key, node.hash, change.apply(key, (V) node.value), seen);
    }

    /** Deals with a crowded chain, which {@code key} has just joined. */
    private void relieve(Object key) {
        if (unknownOrder == Order.HIDDEN) return;
        if (buckets.length < SMALLEST_WITH_TREES) {
            grow();
        } else if (key instanceof Comparable && !IdentityHash.isPlainValue(key)) {
            throw Host.unsupported("a hash table that searches its colliding keys with their compareTo");
        } else {
            unknownOrder = "the order of a hash table in which many keys collide";
        }
    }

    private void grow() {
        Node[] old = buckets;
        Node[] table = new Node[2 * old.length];
        for (Node node : old) {
            while (node != null) {
                Node following = node.chained;
                node.chained = null;
                int index = (node.hash ^ node.hash >>> 16) & table.length - 1;
                Node last = table[index];
                if (last == null) {
                    table[index] = node;
                } else {
                    while (last.chained != null) last = last.chained;
                    last.chained = node;
                }
                node = following;
            }
        }
        buckets = table;
        limit = old.length >= 16 && limit > 0 ? 2 * limit : (int) (table.length * load);
    }

    public V remove(Object key) {
        Node node = nodeWithKey(key);
        if (node == null) return null;
        dropNode(node);
        return (V) node.value;
    }

    public boolean remove(Object key, Object value) {
        Node node = nodeWithKey(key);
        if (node == null || !Objects.equals(value, node.value)) return false;
        dropNode(node);
        return true;
    }

    /** Leaves the node's own links alone, so that an iterator can go on from it. */
    final void dropNode(Node node) {
        int index = (node.hash ^ node.hash >>> 16) & buckets.length - 1;
        Node before = buckets[index];
        if (before == node) {
            buckets[index] = node.chained;
        } else {
            while (before.chained != node) before = before.chained;
            before.chained = node.chained;
        }
        if (ring != null) leaveRing(node);
        inUse = true;
        count--;
        changes++;
    }

    public void clear() {
        changes++;
        if (count == 0) return;
        buckets = new Node[buckets.length];
        inUse = true;
        count = 0;
        if (ring != null) startRing();
    }

    public V replace(K key, V value) {
        Node node = nodeWithKey(key);
        if (node == null) return null;
        if (inAccessOrder) markUsed(node);
        return (V) node.setValue(value);
    }

    public boolean replace(K key, V expected, V value) {
        Node node = nodeWithKey(key);
        if (node == null || !Objects.equals(node.value, expected)) return false;
        if (inAccessOrder) markUsed(node);
        node.value = value;
        return true;
    }

    public void putAll(Map<? extends K, ? extends V> other) { takeEntriesOf(other, true); }

    final void takeEntriesOf(Map<? extends K, ? extends V> other, boolean mayEvict) {
        int size = other.size();
        if (size == 0) return;
        if (inUse || count > 0) {
            while (size > limit) grow();
        } else {
            startWith(Math.max(asked, capacityFor(size, load)));
        }
        Set<Map.Entry<K, V>> entries = ((Map<K, V>) other).entrySet();
        Iterator<Map.Entry<K, V>> cursor = ring == null ? Order.any(entries) : entries.iterator();
        boolean anyOrder = ring == null && Order.wasUnknown;
        while (cursor.hasNext()) {
            Map.Entry<K, V> entry = cursor.next();
            Node node = nodeOrAppend(entry.getKey(), entry.getValue(), mayEvict);
            if (node != null) node.value = entry.getValue();
        }
        if (anyOrder) noteArrivalInAnyOrder();
    }

    /** The order of arrival shows only where keys share a bucket. */
    final void noteArrivalInAnyOrder() {
        if (unknownOrder == Order.HIDDEN) return;
        for (Node node : buckets) {
            if (node != null && node.chained != null) unknownOrder = "the order of a copy of an unordered collection";
        }
    }

    /** The nodes in any one of their orders, and the same until the table changes. The JDK's is among those. */
    final Node[] inPickedOrder() {
        if (picked != null && pickedAt == changes) return picked;
        Node[] nodes = new Node[count];
        int placed = 0;
        for (int bucket = 0; placed < count; bucket++) {
            for (Node node = buckets[bucket]; node != null; node = node.chained) {
                int place = Classes.pick(placed + 1);
                nodes[placed++] = nodes[place];
                nodes[place] = node;
            }
        }
        pickedAt = changes;
        return picked = nodes;
    }

    final void startRing() {
        ring = new Node();
        ring.older = ring;
        ring.newer = ring;
    }

    private void joinRing(Node node) {
        node.older = ring.older;
        node.newer = ring;
        ring.older.newer = node;
        ring.older = node;
    }

    private void leaveRing(Node node) {
        node.older.newer = node.newer;
        node.newer.older = node.older;
    }

    /** Puts an entry at one end of a linked map, and gives the value that it replaces. */
    final V putAtEnd(K key, V value, boolean isLast) {
        if (this instanceof LinkedHashMap && getClass() != LinkedHashMap.class) {
            throw Host.unsupported("`putFirst` or `putLast` on a subclass of `LinkedHashMap`");
        }
        Node node = nodeWithKey(key);
        V old = node == null ? put(key, value) : (V) node.setValue(value);
        if (node == null) node = ring.older;
        Node following = isLast ? ring : ring.newer;
        if (node == following || node.newer == ring && isLast) return old;
        leaveRing(node);
        node.older = following.older;
        node.newer = following;
        following.older.newer = node;
        following.older = node;
        changes++;
        return old;
    }

    private void enrol(Node node, boolean mayEvict) {
        joinRing(node);
        if (mayEvict && this instanceof LinkedHashMap) ((LinkedHashMap<K, V>) this).offerEldestForRemoval();
    }

    private void markUsed(Node node) {
        if (node == ring.older) return;
        leaveRing(node);
        joinRing(node);
        changes++;
    }

    public Set<K> keySet() { return new HashViews.Keys<K>(this); }
    public Set<Map.Entry<K, V>> entrySet() { return new HashViews.Entries<Map.Entry<K, V>>(this); }

    public Collection<V> values() {
        if (valueView == null) valueView = new HashViews.Values<V>(this);
        return valueView;
    }

    public void forEach(BiConsumer<? super K, ? super V> action) {
        Objects.requireNonNull(action);
        HashCursor<Node> cursor = new HashCursor<Node>(this, MapEntry.ENTRIES);
        for (Node node = cursor.nextOrFinish(); node != null; node = cursor.nextOrFinish()) {
            action.accept((K) node.key, (V) node.value);
        }
    }

    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
        Objects.requireNonNull(change);
        HashCursor<Node> cursor = new HashCursor<Node>(this, MapEntry.ENTRIES);
        for (Node node = cursor.nextOrFinish(); node != null; node = cursor.nextOrFinish()) {
            node.value = change.apply((K) node.key, (V) node.value);
        }
    }

    public Object clone() {
        HashMap<K, V> copy = (HashMap<K, V>) Host.shallowCopy(this);
        copy.buckets = new Node[16];
        copy.limit = 12;
        copy.asked = 0;
        copy.count = 0;
        copy.inUse = false;
        copy.valueView = null;
        if (ring != null) copy.startRing();
        copy.takeEntriesOf(this, false);
        return copy;
    }
}
