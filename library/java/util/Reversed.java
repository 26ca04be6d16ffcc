package java.util;

import howwrong.Host;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Live views of deques from their ends, and what sequenced collections share. */
@SuppressWarnings("serial")
final class Reversed {
    private Reversed() {}

    static Object[] inPlace(Object[] items) {
        for (int low = 0, high = items.length - 1; low < high; low++, high--) {
            Object moved = items[low];
            items[low] = items[high];
            items[high] = moved;
        }
        return items;
    }

    static <E> E takeNext(Iterator<E> cursor) {
        E item = cursor.next();
        cursor.remove();
        return item;
    }

    static <K, V> Map.Entry<K, V> copyOfNext(Iterator<Map.Entry<K, V>> cursor, boolean removes) {
        if (!cursor.hasNext()) return null;
        Map.Entry<K, V> copy = new Snapshot<K, V>(cursor.next());
        if (removes) cursor.remove();
        return copy;
    }

    private static final class Snapshot<K, V> implements Map.Entry<K, V> {
        private final K key;
        private final V value;

        Snapshot(Map.Entry<K, V> entry) {
            key = entry.getKey();
            value = entry.getValue();
        }

        public K getKey() { return key; }
        public V getValue() { return value; }
        public V setValue(V other) { throw new UnsupportedOperationException("not supported"); }
        public boolean equals(Object other) { return Maps.isEntry(key, value, other); }
        public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
        public String toString() { return key + "=" + value; }
    }

    static final class OfDeque<E> extends AbstractCollection<E> implements Deque<E> {
        private final Deque<E> base;

        OfDeque(Deque<E> base) { this.base = base; }

        public Deque<E> reversed() { return base; }
        public Iterator<E> iterator() { return base.descendingIterator(); }
        public void addFirst(E item) { base.addLast(item); }
        public void addLast(E item) { base.addFirst(item); }
        public boolean offerFirst(E item) { return base.offerLast(item); }
        public boolean offerLast(E item) { return base.offerFirst(item); }
        public E removeFirst() { return base.removeLast(); }
        public E removeLast() { return base.removeFirst(); }
        public E pollFirst() { return base.pollLast(); }
        public E pollLast() { return base.pollFirst(); }
        public E getFirst() { return base.getLast(); }
        public E getLast() { return base.getFirst(); }
        public E peekFirst() { return base.peekLast(); }
        public E peekLast() { return base.peekFirst(); }
        public boolean removeFirstOccurrence(Object item) { return base.removeLastOccurrence(item); }
        public boolean removeLastOccurrence(Object item) { return base.removeFirstOccurrence(item); }
        public boolean offer(E item) { return base.offerFirst(item); }
        public void push(E item) { base.addLast(item); }
        public E pop() { return base.removeLast(); }
        public E remove() { return base.removeLast(); }
        public E poll() { return base.pollLast(); }
        public E element() { return base.getLast(); }
        public E peek() { return base.peekLast(); }
        public Iterator<E> descendingIterator() { return base.iterator(); }
        public int size() { return base.size(); }
        public boolean contains(Object item) { return base.contains(item); }
        public void clear() { base.clear(); }
        public Object[] toArray() { return inPlace(base.toArray()); }

        public boolean add(E item) {
            base.addFirst(item);
            return true;
        }
    }

    /** It has to be a {@code LinkedList}, but keeps nothing in its own row. */
    static final class OfLinkedList<E> extends LinkedList<E> {
        private final LinkedList<E> base;
        private final List<E> list;

        OfLinkedList(LinkedList<E> base) {
            this.base = base;
            list = new ReversedList<E>(base);
        }

        public LinkedList<E> reversed() { return base; }
        public Object clone() { throw Host.unsupported("cloning a reversed list"); }
        public void addFirst(E item) { base.addLast(item); }
        public void addLast(E item) { base.addFirst(item); }
        public boolean offerFirst(E item) { return base.offerLast(item); }
        public boolean offerLast(E item) { return base.offerFirst(item); }
        public E removeFirst() { return base.removeLast(); }
        public E removeLast() { return base.removeFirst(); }
        public E pollFirst() { return base.pollLast(); }
        public E pollLast() { return base.pollFirst(); }
        public E getFirst() { return base.getLast(); }
        public E getLast() { return base.getFirst(); }
        public E peekFirst() { return base.peekLast(); }
        public E peekLast() { return base.peekFirst(); }
        public boolean removeFirstOccurrence(Object item) { return base.removeLastOccurrence(item); }
        public boolean removeLastOccurrence(Object item) { return base.removeFirstOccurrence(item); }
        public boolean offer(E item) { return base.offerFirst(item); }
        public void push(E item) { base.addLast(item); }
        public E pop() { return base.removeLast(); }
        public E remove() { return base.removeLast(); }
        public E poll() { return base.pollLast(); }
        public E element() { return base.getLast(); }
        public E peek() { return base.peekLast(); }
        public Iterator<E> descendingIterator() { return base.iterator(); }
        public int size() { return base.size(); }
        public boolean contains(Object item) { return base.contains(item); }
        public void clear() { base.clear(); }
        public Object[] toArray() { return inPlace(base.toArray()); }
        public E get(int index) { return list.get(index); }
        public E set(int index, E item) { return list.set(index, item); }
        public boolean add(E item) { return list.add(item); }
        public void add(int index, E item) { list.add(index, item); }
        public E remove(int index) { return list.remove(index); }
        public boolean remove(Object item) { return list.remove(item); }
        public int indexOf(Object item) { return list.indexOf(item); }
        public int lastIndexOf(Object item) { return list.lastIndexOf(item); }
        public boolean addAll(Collection<? extends E> other) { return list.addAll(other); }
        public boolean addAll(int index, Collection<? extends E> other) { return list.addAll(index, other); }
        public boolean removeIf(Predicate<? super E> test) { return list.removeIf(test); }
        public void replaceAll(UnaryOperator<E> change) { list.replaceAll(change); }
        public void sort(Comparator<? super E> order) { list.sort(order); }
        public ListIterator<E> listIterator(int index) { return list.listIterator(index); }
        public List<E> subList(int from, int to) { return list.subList(from, to); }
    }
}
