package java.util;

import howwrong.Host;
import howwrong.stream.Watchful;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A deque in a circular array with one free place. Its iterator notices a change only on meeting an empty place, so the
 * capacity and the places of the items follow the JDK's.
 */
@SuppressWarnings({"unchecked", "serial"})
public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {
    private Object[] circle;
    private int front;
    private int count;

    public ArrayDeque() { circle = new Object[17]; }

    public ArrayDeque(int capacity) {
        Checks.capacity(capacity);
        circle = new Object[Math.max(capacity, 0) + 1];
    }

    public ArrayDeque(Collection<? extends E> other) {
        this(other.size());
        other.forEach(item -> addLast(item));
    }

    /** The place of the item {@code offset} from the front. */
    private int place(int offset) { return (front + offset) % circle.length; }

    private void grow(int atLeast) {
        int old = circle.length;
        int extra = Math.max(atLeast, old < 64 ? old + 2 : old / 2);
        circle = (Object[]) Host.slice(circle, 0, old + extra);
        if (front + count < old) return;
        Host.copy(circle, front, circle, front + extra, old - front);
        for (int i = 0; i < extra; i++) circle[front++] = null;
    }

    public void addFirst(E item) {
        if (item == null) throw new NullPointerException();
        Object[] row = circle;
        int place = (front == 0 ? row.length : front) - 1;
        row[place] = item;
        front = place;
        if (++count == row.length) grow(1);
    }

    public void addLast(E item) {
        if (item == null) throw new NullPointerException();
        Object[] row = circle;
        row[(front + count) % row.length] = item;
        if (++count == row.length) grow(1);
    }

    public E pollFirst() {
        if (count == 0) return null;
        Object[] row = circle;
        int place = front;
        Object item = row[place];
        row[place] = null;
        front = place + 1 == row.length ? 0 : place + 1;
        count--;
        return (E) item;
    }

    public E pollLast() {
        if (count == 0) return null;
        int place = place(--count);
        Object item = circle[place];
        circle[place] = null;
        return (E) item;
    }

    private E present(E item) {
        if (item == null) throw new NoSuchElementException();
        return item;
    }

    public int size() { return count; }
    public boolean isEmpty() { return count == 0; }
    public E peekFirst() { return (E) circle[front]; }
    public E peekLast() { return count == 0 ? null : (E) circle[place(count - 1)]; }
    public E peek() { return peekFirst(); }
    public E poll() { return pollFirst(); }
    public E getFirst() { return present((E) circle[front]); }
    public E getLast() { return present(peekLast()); }
    public E element() { return getFirst(); }
    public E removeFirst() { return present(pollFirst()); }
    public E removeLast() { return present(pollLast()); }
    public E remove() { return removeFirst(); }
    public E pop() { return removeFirst(); }
    public void push(E item) { addFirst(item); }
    public boolean offer(E item) { return offerLast(item); }
    public boolean contains(Object item) { return Lists.indexOf(item, toArray(), 0, count) >= 0; }
    public boolean remove(Object item) { return removeFirstOccurrence(item); }
    public boolean removeFirstOccurrence(Object item) { return takeFound(Lists.indexOf(item, toArray(), 0, count)); }
    public boolean removeLastOccurrence(Object item) { return takeFound(Lists.lastIndexOf(item, toArray(), 0, count)); }
    public Iterator<E> iterator() { return new Cursor(front, 1); }
    public Iterator<E> descendingIterator() { return new Cursor(place(count + circle.length - 1), -1); }

    public boolean add(E item) {
        addLast(item);
        return true;
    }

    public boolean offerLast(E item) {
        addLast(item);
        return true;
    }

    public boolean offerFirst(E item) {
        addFirst(item);
        return true;
    }

    public boolean addAll(Collection<? extends E> other) {
        if (other == this) throw Checks.changeNotModelled();
        int before = count;
        int shortfall = count + other.size() + 1 - circle.length;
        if (shortfall > 0) grow(shortfall);
        other.forEach(item -> addLast(item));
        return count > before;
    }

    private boolean takeFound(int offset) {
        if (offset >= 0) takeAt(offset);
        return offset >= 0;
    }

    /** Closes the gap from the nearer end, and tells whether that was the back. */
    private boolean takeAt(int offset) {
        boolean fromBack = offset >= count - 1 - offset;
        int end = fromBack ? count - 1 : 0;
        int step = fromBack ? 1 : -1;
        for (int i = offset; i != end; i += step) circle[place(i)] = circle[place(i + step)];
        circle[place(end)] = null;
        if (!fromBack) front = place(1);
        count--;
        return fromBack;
    }

    public void clear() {
        circle = new Object[circle.length];
        front = 0;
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
        int start = front;
        int before = count;
        Object[] kept = Lists.without(test, toArray(), count);
        if (front != start || count != before) throw Checks.changeNotModelled();
        for (int i = 0; i < before; i++) circle[place(i)] = i < kept.length ? kept[i] : null;
        count = kept.length;
        return count < before;
    }

    public void forEach(Consumer<? super E> action) { new Cursor(front, 1).forEachRemaining(action); }

    public Object[] toArray() {
        Object[] items = (Object[]) Host.slice(circle, front, count);
        int wrapped = front + count - circle.length;
        if (wrapped > 0) Host.copy(circle, 0, items, count - wrapped, wrapped);
        return items;
    }

    public ArrayDeque<E> clone() {
        ArrayDeque<E> copy = (ArrayDeque<E>) Host.shallowCopy(this);
        copy.circle = (Object[]) Host.shallowCopy(circle);
        return copy;
    }

    private final class Cursor implements Iterator<E>, Watchful {
        private final int step;
        private int coming;
        private int left = count;
        private int latest = -1;
        private int seenFront = front;
        private int seenCount = count;

        Cursor(int coming, int step) {
            this.coming = coming;
            this.step = step;
        }

        public boolean hasNext() { return left > 0; }
        public boolean collectionChanged() { return front != seenFront || count != seenCount; }

        public E next() {
            if (left <= 0) throw new NoSuchElementException();
            Object item = circle[coming];
            if (item == null) throw new ConcurrentModificationException();
            latest = coming;
            coming = (coming + step + circle.length) % circle.length;
            left--;
            return (E) item;
        }

        public void remove() {
            if (latest < 0) throw new IllegalStateException();
            if (collectionChanged()) throw Checks.changeNotModelled();
            if (takeAt((latest - front + circle.length) % circle.length) == step > 0) coming = latest;
            latest = -1;
            seenFront = front;
            seenCount = count;
        }

        public void forEachRemaining(Consumer<? super E> action) {
            Objects.requireNonNull(action);
            while (!collectionChanged() && left > 0) action.accept(next());
            if (collectionChanged()) throw Checks.changeNotModelled();
        }
    }
}
