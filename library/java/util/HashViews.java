package java.util;

import java.util.function.Consumer;

/** The keys, values and entries of a hash table, as live collections. */
final class HashViews {
    private HashViews() {}

    static final class Keys<K> extends AbstractSet<K> {
        private final HashMap<?, ?> map;

        Keys(HashMap<?, ?> map) { this.map = map; }

        public int size() { return map.count; }
        public void clear() { map.clear(); }
        public boolean contains(Object key) { return map.containsKey(key); }
        public Iterator<K> iterator() { return new HashCursor<K>(map, MapEntry.KEYS); }
        public void forEach(Consumer<? super K> action) { new HashCursor<K>(map, MapEntry.KEYS).visitAll(action); }

        public boolean remove(Object key) {
            HashMap.Node node = map.nodeWithKey(key);
            if (node != null) map.dropNode(node);
            return node != null;
        }
    }

    static final class Values<V> extends AbstractCollection<V> {
        private final HashMap<?, ?> map;

        Values(HashMap<?, ?> map) { this.map = map; }

        public int size() { return map.count; }
        public void clear() { map.clear(); }
        public boolean contains(Object value) { return map.containsValue(value); }
        public Iterator<V> iterator() { return new HashCursor<V>(map, MapEntry.VALUES); }
        public void forEach(Consumer<? super V> action) { new HashCursor<V>(map, MapEntry.VALUES).visitAll(action); }
    }

    static final class Entries<E> extends AbstractSet<E> {
        private final HashMap<?, ?> map;

        Entries(HashMap<?, ?> map) { this.map = map; }

        public int size() { return map.count; }
        public void clear() { map.clear(); }
        public boolean contains(Object entry) { return matching(entry) != null; }
        public Iterator<E> iterator() { return new HashCursor<E>(map, MapEntry.ENTRIES); }
        public void forEach(Consumer<? super E> action) { new HashCursor<E>(map, MapEntry.ENTRIES).visitAll(action); }

        public boolean remove(Object entry) {
            HashMap.Node node = matching(entry);
            if (node != null) map.dropNode(node);
            return node != null;
        }

        private HashMap.Node matching(Object entry) {
            if (!(entry instanceof Map.Entry)) return null;
            HashMap.Node node = map.nodeWithKey(((Map.Entry<?, ?>) entry).getKey());
            return node != null && node.equals(entry) ? node : null;
        }
    }
}
