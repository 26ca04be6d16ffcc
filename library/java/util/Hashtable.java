package java.util;

import howwrong.Host;
import howwrong.IdentityHash;
import howwrong.Order;
import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The oldest hash table, which refuses null. It adds at the front of a chain, grows to twice its capacity and one more,
 * and iterates from its last bucket to its first.
 */
@SuppressWarnings({"unchecked", "serial"})
public class Hashtable<K, V> extends Dictionary<K, V> implements Map<K, V>, Cloneable, Serializable {
    private Link[] buckets;
    private int count;
    private int changes;
    private boolean orderIsUnknown;
    /** The same entries as an {@code AbstractMap}, for its views and comparisons. */
    private final Map<K, V> asMap = new AsMap();

    private static final class Link extends MapEntry<Object, Object> {
        int hash;
        Link chained;

        public Object setValue(Object replacement) { return super.setValue(Objects.requireNonNull(replacement)); }
    }

    public Hashtable() { this(11); }

    public Hashtable(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        Checks.capacity(capacity);
        buckets = new Link[Math.max(capacity, 1)];
    }

    public Hashtable(Map<? extends K, ? extends V> other) {
        this(Math.max(2 * other.size(), 11));
        putAll(other);
    }

    private int bucketOf(int hash) { return (hash & Integer.MAX_VALUE) % buckets.length; }

    private Link linkOf(Object key) {
        int hash = IdentityHash.ofKey(key);
        Link link = buckets[bucketOf(hash)];
        while (link != null && (link.hash != hash || !link.key.equals(key))) link = link.chained;
        return link;
    }

    private void prepend(Link link) {
        link.chained = buckets[bucketOf(link.hash)];
        buckets[bucketOf(link.hash)] = link;
    }

    private void grow() {
        Object[] all = Order.anyArray(asMap.entrySet());
        buckets = new Link[2 * buckets.length + 1];
        for (Object link : all) prepend((Link) link);
    }

    public V put(K key, V value) {
        Objects.requireNonNull(value);
        Link link = linkOf(key);
        if (link != null) return (V) link.setValue(value);
        if (count >= (int) (buckets.length * 0.75f)) grow();
        link = new Link();
        link.hash = IdentityHash.ofKey(key);
        link.key = key;
        link.value = value;
        orderIsUnknown |= IdentityHash.mayAffect(key);
        prepend(link);
        count++;
        changes++;
        return null;
    }

    public V remove(Object key) {
        Link link = linkOf(key);
        if (link == null) return null;
        Link before = buckets[bucketOf(link.hash)];
        if (before == link) {
            buckets[bucketOf(link.hash)] = link.chained;
        } else {
            while (before.chained != link) before = before.chained;
            before.chained = link.chained;
        }
        count--;
        changes++;
        Object removed = link.value;
        link.value = null;
        return (V) removed;
    }

    public V get(Object key) {
        Link link = linkOf(key);
        return link == null ? null : (V) link.value;
    }

    public void clear() {
        Arrays.fill(buckets, null);
        count = 0;
        changes++;
    }

    public int size() { return count; }
    public boolean isEmpty() { return count == 0; }
    public boolean containsKey(Object key) { return linkOf(key) != null; }
    public boolean contains(Object value) { return asMap.containsValue(Objects.requireNonNull(value)); }
    public boolean containsValue(Object value) { return contains(value); }
    public Enumeration<K> keys() { return new Cursor<K>(MapEntry.KEYS); }
    public Enumeration<V> elements() { return new Cursor<V>(MapEntry.VALUES); }
    public Set<K> keySet() { return asMap.keySet(); }
    public Collection<V> values() { return asMap.values(); }
    public Set<Map.Entry<K, V>> entrySet() { return asMap.entrySet(); }
    public boolean equals(Object other) { return asMap.equals(other); }
    public int hashCode() { return asMap.hashCode(); }
    public String toString() { return asMap.toString(); }
    public Object clone() { throw Host.unsupported("cloning a Hashtable"); }

    public void putAll(Map<? extends K, ? extends V> other) {
        for (Map.Entry<K, V> entry : ((Map<K, V>) other).entrySet()) put(entry.getKey(), entry.getValue());
    }

    // The JDK's own versions of the following differ from the defaults over null, and over changes by the function.
    public V putIfAbsent(K key, V value) { return asMap.putIfAbsent(key, Objects.requireNonNull(value)); }
    public V replace(K key, V value) { return asMap.replace(key, Objects.requireNonNull(value)); }
    public boolean remove(Object key, Object value) { return asMap.remove(key, Objects.requireNonNull(value)); }

    public boolean replace(K key, V expected, V value) {
        return asMap.replace(key, Objects.requireNonNull(expected), Objects.requireNonNull(value));
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> make) {
        Objects.requireNonNull(make);
        return compute(key, (same, old) -> old == null ? make.apply(key) : old);
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        Objects.requireNonNull(change);
        return compute(key, (same, old) -> old == null ? null : change.apply(key, old));
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> join) {
        Objects.requireNonNull(join);
        return compute(key, (same, old) -> old == null ? value : join.apply(old, value));
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        Objects.requireNonNull(change);
        int seen = changes;
        V made = change.apply(key, get(key));
        if (changes != seen) throw Checks.changeNotModelled();
        return Maps.putOrRemove(this, key, made);
    }

    public void forEach(BiConsumer<? super K, ? super V> action) {
        Objects.requireNonNull(action);
        replaceAll((key, value) -> {
            action.accept(key, value);
            return get(key);
        });
    }

    /** Unlike an iterator, it goes from the first bucket to the last. */
    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
        Objects.requireNonNull(change);
        checkOrder();
        int seen = changes;
        for (Link link : buckets) {
            for (; link != null; link = link.chained) {
                Object made = change.apply((K) link.key, (V) link.value);
                if (changes != seen) throw Checks.changeNotModelled();
                link.setValue(made);
            }
        }
    }

    private void checkOrder() {
        if (orderIsUnknown) Order.unknown(count, "the order of keys whose `hashCode()` may differ between runs");
    }

    private final class AsMap extends AbstractMap<K, V> {
        public boolean containsKey(Object key) { return linkOf(key) != null; }
        public boolean containsValue(Object value) { return super.containsValue(Objects.requireNonNull(value)); }
        public V get(Object key) { return Hashtable.this.get(key); }
        public V put(K key, V value) { return Hashtable.this.put(key, value); }
        public V remove(Object key) { return Hashtable.this.remove(key); }
        public boolean equals(Object other) { return other == Hashtable.this || super.equals(other); }

        public Set<K> keySet() {
            return new View<K>(MapEntry.KEYS) {
                public boolean contains(Object key) { return linkOf(key) != null; }
                public boolean remove(Object key) { return Hashtable.this.remove(key) != null; }
            };
        }

        public Set<Map.Entry<K, V>> entrySet() { return new View<Map.Entry<K, V>>(MapEntry.ENTRIES); }
    }

    private class View<T> extends AbstractSet<T> {
        private final int part;

        View(int part) { this.part = part; }

        public int size() { return count; }
        public void clear() { Hashtable.this.clear(); }
        public Iterator<T> iterator() { return new Cursor<T>(part); }
    }

    private final class Cursor<T> implements Iterator<T>, Enumeration<T> {
        private final int part;
        private final Link[] table = buckets;
        private final boolean beganEmpty = count == 0;
        private int bucket = beganEmpty ? 0 : buckets.length;
        private int seen = changes;
        private Link coming;
        private Link latest;

        Cursor(int part) {
            checkOrder();
            this.part = part;
        }

        public boolean hasMoreElements() { return hasNext(); }

        public boolean hasNext() {
            while (coming == null && bucket > 0) coming = table[--bucket];
            return coming != null;
        }

        public T nextElement() {
            if (!hasNext()) throw new NoSuchElementException(String.unknown());
            latest = coming;
            coming = coming.chained;
            return (T) (part == MapEntry.KEYS ? latest.key : part == MapEntry.VALUES ? latest.value : latest);
        }

        public T next() {
            if (changes != seen && !beganEmpty) throw new ConcurrentModificationException();
            return nextElement();
        }

        public void remove() {
            if (latest == null) throw new IllegalStateException(String.unknown());
            if (changes != seen) throw new ConcurrentModificationException();
            Object value = latest.value;
            Hashtable.this.remove(latest.key);
            latest.value = value;
            latest = null;
            seen = changes;
        }
    }
}
