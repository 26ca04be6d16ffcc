package java.util;

import howwrong.Host;
import howwrong.stream.Watchful;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A binary heap, laid out as the JDK's is, since iteration and the order of ties show the layout. */
@SuppressWarnings({"unchecked", "serial"})
public class PriorityQueue<E> extends AbstractQueue<E> implements Serializable {
    private Object[] heap = new Object[16];
    private int count;
    private int changes;
    /** Null for the natural order. */
    private Comparator<Object> order;

    public PriorityQueue() {}
    public PriorityQueue(int capacity) { this(capacity, null); }
    public PriorityQueue(Comparator<? super E> order) { this.order = (Comparator<Object>) order; }
    public PriorityQueue(PriorityQueue<? extends E> other) { this((Collection<? extends E>) other); }
    public PriorityQueue(SortedSet<? extends E> other) { this((Collection<? extends E>) other); }

    public PriorityQueue(int capacity, Comparator<? super E> order) {
        if (capacity < 1) throw new IllegalArgumentException();
        Checks.capacity(capacity);
        this.order = (Comparator<Object>) order;
    }

    public PriorityQueue(Collection<? extends E> other) {
        Object[] items = other.toArray();
        for (Object item : items) item.getClass();
        refill(items);
        if (other instanceof SortedSet) order = (Comparator<Object>) ((SortedSet<?>) other).comparator();
        else if (other instanceof PriorityQueue) order = ((PriorityQueue<?>) other).order;
        else heapify();
    }

    private void refill(Object[] items) {
        count = items.length;
        heap = new Object[count + 8];
        Host.copy(items, 0, heap, 0, count);
    }

    private void heapify() {
        for (int index = count / 2 - 1; index >= 0; index--) sink(heap[index], index);
    }

    private int compare(Object a, Object b) {
        return order == null ? ((Comparable<Object>) a).compareTo(b) : order.compare(a, b);
    }

    /** Puts {@code item} in the hole at {@code index} or above it, and tells where. */
    private int rise(Object item, int index) {
        Object[] row = heap;
        while (index > 0) {
            int parent = (index - 1) >> 1;
            if (compare(item, row[parent]) >= 0) break;
            row[index] = row[parent];
            index = parent;
        }
        row[index] = item;
        return index;
    }

    /** Puts {@code item} in the hole at {@code index} or below it, and tells where. */
    private int sink(Object item, int index) {
        Object[] row = heap;
        int size = count;
        for (int child = 2 * index + 1; child < size; child = 2 * index + 1) {
            if (child + 1 < size && compare(row[child], row[child + 1]) > 0) child++;
            if (compare(item, row[child]) <= 0) break;
            row[index] = row[child];
            index = child;
        }
        row[index] = item;
        return index;
    }

    public int size() { return count; }
    public boolean add(E item) { return offer(item); }
    public E peek() { return count == 0 ? null : (E) heap[0]; }
    public boolean contains(Object item) { return Lists.indexOf(item, heap, 0, count) >= 0; }
    public Object[] toArray() { return (Object[]) Host.slice(heap, 0, count); }
    public Comparator<? super E> comparator() { return order; }
    public Iterator<E> iterator() { return new Cursor(); }

    public boolean offer(E item) {
        if (item == null) throw new NullPointerException();
        changes++;
        if (count == heap.length) heap = (Object[]) Host.slice(heap, 0, 2 * count);
        rise(order == null ? (Comparable<?>) item : (Object) item, count);
        count++;
        return true;
    }

    public E poll() {
        if (count == 0) return null;
        Object least = heap[0];
        changes++;
        if (--count > 0) sink(heap[count], 0);
        return (E) least;
    }

    public boolean remove(Object item) {
        int index = Lists.indexOf(item, heap, 0, count);
        if (index >= 0) takeAt(index);
        return index >= 0;
    }

    /** Fills the hole with the last item. Returns that item if it ends up before the hole, otherwise null. */
    private Object takeAt(int index) {
        changes++;
        Object last = heap[--count];
        return index < count && sink(last, index) == index && rise(last, index) < index ? last : null;
    }

    public void clear() {
        changes++;
        count = 0;
    }

    public boolean removeAll(Collection<?> other) {
        Objects.requireNonNull(other);
        return removeIf(item -> other.contains(item));
    }

    public boolean retainAll(Collection<?> other) {
        Objects.requireNonNull(other);
        return removeIf(item -> !other.contains(item));
    }

    public boolean removeIf(Predicate<? super E> test) {
        int seen = ++changes;
        Object[] kept = Lists.without(test, heap, count);
        if (changes != seen) throw Checks.changeNotModelled();
        if (kept.length == count) return false;
        refill(kept);
        heapify();
        return true;
    }

    public void forEach(Consumer<? super E> action) {
        Objects.requireNonNull(action);
        int seen = changes;
        for (int i = 0; i < count; i++) {
            action.accept((E) heap[i]);
            if (changes != seen) throw Checks.changeNotModelled();
        }
    }

    private final class Cursor implements Iterator<E>, Watchful {
        private int seen = changes;
        private int position;
        /** Items that a removal moved behind the cursor. They come last. */
        private final ArrayList<Object> overtaken = new ArrayList<Object>();
        private Object latest;
        private boolean latestWasOvertaken;
        private boolean anyOvertaken;

        public boolean hasNext() { return position < count || overtaken.size > 0; }
        public boolean collectionChanged() { return changes != seen; }

        public E next() {
            if (changes != seen) throw new ConcurrentModificationException();
            if (!hasNext()) {
                if (anyOvertaken) latest = null;
                throw new NoSuchElementException();
            }
            latestWasOvertaken = position >= count;
            latest = latestWasOvertaken ? overtaken.remove(0) : heap[position++];
            return (E) latest;
        }

        public void remove() {
            if (changes != seen) throw new ConcurrentModificationException();
            if (latest == null) throw new IllegalStateException();
            if (latestWasOvertaken) {
                int index = 0;
                while (heap[index] != latest) index++;
                takeAt(index);
            } else {
                Object moved = takeAt(position - 1);
                if (moved == null) position--;
                else anyOvertaken = overtaken.add(moved);
            }
            latest = null;
            seen = changes;
        }
    }
}
