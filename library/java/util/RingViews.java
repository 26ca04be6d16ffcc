package java.util;

/** Live views of a linked hash table, in either direction. */
@SuppressWarnings("unchecked")
final class RingViews {
    private RingViews() {}

    private static final class Cursor<T> implements Iterator<T> {
        private final HashMap<?, ?> map;
        private final int part;
        private final boolean backwards;
        private final HashMap.Node end;
        private HashMap.Node coming;
        private HashMap.Node latest;
        private int seen;

        Cursor(HashMap<?, ?> map, int part, boolean backwards) {
            this.map = map;
            this.part = part;
            this.backwards = backwards;
            end = map.ring;
            coming = backwards ? end.older : end.newer;
            seen = map.changes;
        }

        public boolean hasNext() { return coming != end; }

        public T next() {
            if (map.changes != seen) throw Checks.changed(map.changes - seen);
            if (coming == end) throw new NoSuchElementException();
            latest = coming;
            coming = backwards ? latest.older : latest.newer;
            return (T) (part == MapEntry.KEYS ? latest.key : part == MapEntry.VALUES ? latest.value : latest);
        }

        public void remove() {
            if (latest == null) throw new IllegalStateException();
            if (map.changes != seen) throw Checks.changed(map.changes - seen);
            map.dropNode(latest);
            latest = null;
            seen = map.changes;
        }
    }

    /** The keys or the entries. */
    static class OfSet<T> extends AbstractSet<T> implements SequencedSet<T> {
        private final HashMap<?, ?> map;
        private final int part;
        private final boolean backwards;

        OfSet(HashMap<?, ?> map, int part, boolean backwards) {
            this.map = map;
            this.part = part;
            this.backwards = backwards;
        }

        private Set<?> plain() { return part == MapEntry.KEYS ? map.keySet() : map.entrySet(); }

        public SequencedSet<T> reversed() { return new OfSet<T>(map, part, !backwards); }
        public int size() { return map.count; }
        public void clear() { map.clear(); }
        public boolean contains(Object item) { return plain().contains(item); }
        public boolean remove(Object item) { return plain().remove(item); }
        public Iterator<T> iterator() { return new Cursor<T>(map, part, backwards); }
    }

    static final class OfLinkedHashSet<E> extends OfSet<E> {
        private final LinkedHashSet<E> base;

        OfLinkedHashSet(LinkedHashSet<E> base) {
            super(base.table, MapEntry.KEYS, true);
            this.base = base;
        }

        public SequencedSet<E> reversed() { return base; }
        public boolean add(E item) { return base.add(item); }
        public void addFirst(E item) { base.addLast(item); }
        public void addLast(E item) { base.addFirst(item); }
    }

    static final class OfValues<V> extends AbstractCollection<V> implements SequencedCollection<V> {
        private final HashMap<?, ?> map;
        private final boolean backwards;

        OfValues(HashMap<?, ?> map, boolean backwards) {
            this.map = map;
            this.backwards = backwards;
        }

        public SequencedCollection<V> reversed() { return new OfValues<V>(map, !backwards); }
        public int size() { return map.count; }
        public void clear() { map.clear(); }
        public Iterator<V> iterator() { return new Cursor<V>(map, MapEntry.VALUES, backwards); }
    }

    static final class ReversedMap<K, V> extends AbstractMap<K, V> implements SequencedMap<K, V> {
        private final LinkedHashMap<K, V> base;

        ReversedMap(LinkedHashMap<K, V> base) { this.base = base; }

        public SequencedMap<K, V> reversed() { return base; }
        public int size() { return base.size(); }
        public void clear() { base.clear(); }
        public boolean containsKey(Object key) { return base.containsKey(key); }
        public V get(Object key) { return base.get(key); }
        public V put(K key, V value) { return base.put(key, value); }
        public V putFirst(K key, V value) { return base.putLast(key, value); }
        public V putLast(K key, V value) { return base.putFirst(key, value); }
        public V remove(Object key) { return base.remove(key); }
        public Set<K> keySet() { return base.sequencedKeySet().reversed(); }
        public Collection<V> values() { return base.sequencedValues().reversed(); }
        public Set<Map.Entry<K, V>> entrySet() { return base.sequencedEntrySet().reversed(); }
    }
}
