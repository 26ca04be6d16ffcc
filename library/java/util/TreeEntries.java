package java.util;

import java.io.Serializable;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The entries in a range of a search tree: a sub-map, and most of {@link TreeMap}. */
@SuppressWarnings({"unchecked", "serial"})
class TreeEntries<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Serializable {
    TreeRange keys;

    TreeEntries(TreeRange keys) { this.keys = keys; }

    public int size() { return keys.size(); }
    public boolean isEmpty() { return keys.isEmpty(); }
    public boolean containsKey(Object key) { return keys.find(key) != null; }
    public void clear() { keys.clear(); }

    public V get(Object key) {
        SearchTree.Node node = keys.find(key);
        return node == null ? null : (V) node.value;
    }

    public V put(K key, V value) {
        if (keys.isView) keys.checkCovers(key);
        SearchTree.Node node = keys.tree.nodeOrAdd(key, value);
        return node == null ? null : (V) node.setValue(value);
    }

    public V putIfAbsent(K key, V value) {
        keys.checkCovers(key);
        SearchTree.Node node = keys.tree.nodeOrAdd(key, value);
        return node == null ? null : (V) (node.value == null ? node.setValue(value) : node.value);
    }

    public V remove(Object key) {
        SearchTree.Node node = keys.find(key);
        if (node == null) return null;
        Object removed = node.value;
        keys.tree.delete(node);
        return (V) removed;
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> join) {
        keys.checkCovers(key);
        if (join == null || value == null) throw new NullPointerException();
        return (V) keys.tree.update(key, old -> old == null ? value : join.apply((V) old, value), true);
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        Objects.requireNonNull(change);
        if (!keys.covers(key)) return nothingOutside(change.apply(key, null));
        return (V) keys.tree.update(key, old -> change.apply(key, (V) old), true);
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> make) {
        Objects.requireNonNull(make);
        if (!keys.covers(key)) return nothingOutside(make.apply(key));
        return (V) keys.tree.update(key, old -> old == null ? make.apply(key) : old, false);
    }

    private V nothingOutside(Object made) {
        if (made != null) throw new IllegalArgumentException("key out of range");
        return null;
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        Objects.requireNonNull(change);
        SearchTree.Node node = keys.find(key);
        if (node == null || node.value == null) return null;
        int seen = keys.tree.changes;
        V value = change.apply(key, (V) node.value);
        if (keys.tree.changes != seen) throw new ConcurrentModificationException();
        if (value == null) keys.tree.delete(node);
        else node.value = value;
        return value;
    }

    public Comparator<? super K> comparator() { return keys.comparator(); }
    public K firstKey() { return (K) keys.endKey(false); }
    public K lastKey() { return (K) keys.endKey(true); }
    public K lowerKey(K key) { return (K) keys.nearestKey(key, false, false); }
    public K floorKey(K key) { return (K) keys.nearestKey(key, false, true); }
    public K ceilingKey(K key) { return (K) keys.nearestKey(key, true, true); }
    public K higherKey(K key) { return (K) keys.nearestKey(key, true, false); }
    public Map.Entry<K, V> firstEntry() { return typed(TreeRange.snapshot(keys.end(false))); }
    public Map.Entry<K, V> lastEntry() { return typed(TreeRange.snapshot(keys.end(true))); }
    public Map.Entry<K, V> lowerEntry(K key) { return typed(TreeRange.snapshot(keys.nearest(key, false, false))); }
    public Map.Entry<K, V> floorEntry(K key) { return typed(TreeRange.snapshot(keys.nearest(key, false, true))); }
    public Map.Entry<K, V> ceilingEntry(K key) { return typed(TreeRange.snapshot(keys.nearest(key, true, true))); }
    public Map.Entry<K, V> higherEntry(K key) { return typed(TreeRange.snapshot(keys.nearest(key, true, false))); }
    public Map.Entry<K, V> pollFirstEntry() { return typed(keys.poll(false)); }
    public Map.Entry<K, V> pollLastEntry() { return typed(keys.poll(true)); }

    private Map.Entry<K, V> typed(Object entry) { return (Map.Entry<K, V>) entry; }

    public Set<K> keySet() { return new TreeItems<K>(keys); }
    public NavigableSet<K> navigableKeySet() { return new TreeItems<K>(keys); }
    public NavigableSet<K> descendingKeySet() { return new TreeItems<K>(keys.reversed()); }
    public NavigableMap<K, V> descendingMap() { return new TreeEntries<K, V>(keys.reversed()); }
    public NavigableMap<K, V> headMap(K to, boolean withTo) { return new TreeEntries<K, V>(keys.upTo(to, withTo)); }
    public NavigableMap<K, V> tailMap(K from, boolean with) { return new TreeEntries<K, V>(keys.from(from, with)); }
    public SortedMap<K, V> subMap(K from, K to) { return subMap(from, true, to, false); }
    public SortedMap<K, V> headMap(K to) { return headMap(to, false); }
    public SortedMap<K, V> tailMap(K from) { return tailMap(from, true); }

    public NavigableMap<K, V> subMap(K from, boolean withFrom, K to, boolean withTo) {
        return new TreeEntries<K, V>(keys.between(from, withFrom, to, withTo));
    }

    public Set<Map.Entry<K, V>> entrySet() { return new Entries(); }

    private final class Entries extends AbstractSet<Map.Entry<K, V>> {
        public int size() { return keys.size(); }
        public boolean isEmpty() { return keys.isEmpty(); }
        public void clear() { keys.clear(); }
        public boolean contains(Object entry) { return matching(entry) != null; }
        public Iterator<Map.Entry<K, V>> iterator() { return keys.<Map.Entry<K, V>>cursor(MapEntry.ENTRIES); }

        public boolean remove(Object entry) {
            SearchTree.Node node = matching(entry);
            if (node != null) keys.tree.delete(node);
            return node != null;
        }

        private SearchTree.Node matching(Object other) {
            if (!(other instanceof Map.Entry)) return null;
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) other;
            SearchTree.Node node = keys.find(entry.getKey());
            return node != null && Objects.equals(node.value, entry.getValue()) ? node : null;
        }
    }
}
