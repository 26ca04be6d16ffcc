package java.util;

import howwrong.stream.Sources;
import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Read-only views of collections that may still change underneath. */
@SuppressWarnings({"unchecked", "serial"})
final class Unmodifiable {
    private Unmodifiable() {}

    static class Position<E> implements Iterator<E> {
        final Iterator<? extends E> inner;

        Position(Iterator<? extends E> inner) { this.inner = inner; }

        public boolean hasNext() { return inner.hasNext(); }
        public E next() { return inner.next(); }
        public void remove() { throw new UnsupportedOperationException(); }
        public void forEachRemaining(Consumer<? super E> action) { ((Iterator<E>) inner).forEachRemaining(action); }
    }

    static final class ListPosition<E> extends Position<E> implements ListIterator<E> {
        ListPosition(ListIterator<? extends E> inner) { super(inner); }

        public boolean hasPrevious() { return ((ListIterator<E>) inner).hasPrevious(); }
        public E previous() { return ((ListIterator<E>) inner).previous(); }
        public int nextIndex() { return ((ListIterator<E>) inner).nextIndex(); }
        public int previousIndex() { return ((ListIterator<E>) inner).previousIndex(); }
        public void set(E item) { throw new UnsupportedOperationException(); }
        public void add(E item) { throw new UnsupportedOperationException(); }
    }

    static class OfCollection<E> extends ReadOnlyCollection<E> implements Serializable {
        final Collection<E> inner;

        OfCollection(Collection<? extends E> inner) { this.inner = (Collection<E>) inner; }

        public int size() { return inner.size(); }
        public boolean isEmpty() { return inner.isEmpty(); }
        public boolean contains(Object item) { return inner.contains(item); }
        public boolean containsAll(Collection<?> other) { return inner.containsAll(other); }
        public Iterator<E> iterator() { return new Position<E>(inner.iterator()); }
        public void forEach(Consumer<? super E> action) { inner.forEach(action); }
        public Stream<E> stream() { return inner.stream(); }
        public String toString() { return inner.toString(); }
    }

    static class OfSet<E> extends OfCollection<E> implements Set<E> {
        OfSet(Set<? extends E> inner) { super(inner); }

        public boolean equals(Object other) { return other == this || inner.equals(other); }
        public int hashCode() { return inner.hashCode(); }
    }

    static class OfList<E> extends ReadOnlyList<E> implements Serializable {
        private final List<E> inner;

        OfList(List<E> inner) { this.inner = inner; }

        static <E> List<E> on(List<E> inner) {
            if (inner == null) inner.getClass();
            if (inner instanceof OfList) return inner;
            return inner instanceof RandomAccess ? new OfIndexedList<E>(inner) : new OfList<E>(inner);
        }

        public int size() { return inner.size(); }
        public E get(int index) { return inner.get(index); }
        public boolean contains(Object item) { return inner.contains(item); }
        public boolean containsAll(Collection<?> other) { return inner.containsAll(other); }
        public int indexOf(Object item) { return inner.indexOf(item); }
        public int lastIndexOf(Object item) { return inner.lastIndexOf(item); }
        public Object[] toArray() { return inner.toArray(); }
        public Iterator<E> iterator() { return new Position<E>(inner.iterator()); }
        public ListIterator<E> listIterator(int index) { return new ListPosition<E>(inner.listIterator(index)); }
        public List<E> subList(int from, int to) { return on(inner.subList(from, to)); }
        public void forEach(Consumer<? super E> action) { inner.forEach(action); }
        public Stream<E> stream() { return inner.stream(); }
        public boolean equals(Object other) { return other == this || inner.equals(other); }
        public int hashCode() { return inner.hashCode(); }
        public String toString() { return inner.toString(); }
    }

    private static final class OfIndexedList<E> extends OfList<E> implements RandomAccess {
        OfIndexedList(List<E> inner) { super(inner); }
    }

    static final class OfMap<K, V> extends ReadOnlyMap<K, V> implements Serializable {
        private final Map<K, V> inner;

        OfMap(Map<? extends K, ? extends V> inner) { this.inner = (Map<K, V>) inner; }

        public int size() { return inner.size(); }
        public boolean containsKey(Object key) { return inner.containsKey(key); }
        public boolean containsValue(Object value) { return inner.containsValue(value); }
        public V get(Object key) { return inner.get(key); }
        public V getOrDefault(Object key, V fallback) { return inner.getOrDefault(key, fallback); }
        public void forEach(BiConsumer<? super K, ? super V> action) { inner.forEach(action); }
        public Set<K> keySet() { return new OfSet<K>(inner.keySet()); }
        public Collection<V> values() { return new OfCollection<V>(inner.values()); }
        public Set<Map.Entry<K, V>> entrySet() { return new OfEntries<K, V>(inner.entrySet()); }
        public boolean equals(Object other) { return other == this || inner.equals(other); }
        public int hashCode() { return inner.hashCode(); }
        public String toString() { return inner.toString(); }
    }

    private static final class OfEntries<K, V> extends OfSet<Map.Entry<K, V>> {
        OfEntries(Set<Map.Entry<K, V>> inner) { super(inner); }

        public Stream<Map.Entry<K, V>> stream() { return new Sources.OfCollection<Map.Entry<K, V>>(this); }

        public void forEach(Consumer<? super Map.Entry<K, V>> action) {
            Objects.requireNonNull(action);
            inner.forEach(entry -> action.accept(new OfEntry<K, V>(entry)));
        }

        public Iterator<Map.Entry<K, V>> iterator() {
            Iterator<Map.Entry<K, V>> entries = inner.iterator();
            return new Iterator<Map.Entry<K, V>>() {
                public boolean hasNext() { return entries.hasNext(); }
                public Map.Entry<K, V> next() { return new OfEntry<K, V>(entries.next()); }
                public void remove() { throw new UnsupportedOperationException(); }
            };
        }
    }

    private static final class OfEntry<K, V> implements Map.Entry<K, V> {
        private final Map.Entry<K, V> inner;

        OfEntry(Map.Entry<K, V> inner) { this.inner = inner; }

        public K getKey() { return inner.getKey(); }
        public V getValue() { return inner.getValue(); }
        public V setValue(V value) { throw new UnsupportedOperationException(); }
        public boolean equals(Object other) { return Maps.isEntry(getKey(), getValue(), other); }
        public int hashCode() { return inner.hashCode(); }
        public String toString() { return inner.toString(); }
    }
}
