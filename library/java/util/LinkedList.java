package java.util;

import howwrong.Host;
import java.io.Serializable;

/** Behaves as a linked list, but is an array with room at both ends, which is cheaper for both executors. */
@SuppressWarnings({"unchecked", "serial"})
public class LinkedList<E> extends AbstractSequentialList<E> implements List<E>, Deque<E>, Cloneable, Serializable {
    private Object[] row = new Object[24];
    private int start = 8;
    private int length;

    public LinkedList() {}
    public LinkedList(Collection<? extends E> other) { addAll(other); }

    /** Moves the items to a new array with at least {@code extra} free places at each end. */
    private void makeRoom(int extra) {
        int margin = length / 2 + extra + 8;
        Object[] larger = new Object[length + 2 * margin];
        Host.copy(row, start, larger, margin, length);
        row = larger;
        start = margin;
    }

    private void openGap(int index, int width) {
        if (start < width || start + length + width > row.length) makeRoom(width);
        if (index == 0) start -= width;
        else Host.copy(row, start + index, row, start + index + width, length - index);
        length += width;
        modCount++;
    }

    private boolean append(Object item) {
        if (start + length == row.length) makeRoom(1);
        row[start + length++] = item;
        modCount++;
        return true;
    }

    private void prepend(Object item) {
        if (start == 0) makeRoom(1);
        row[--start] = item;
        length++;
        modCount++;
    }

    private E take(int index) {
        Object removed = row[start + index];
        length--;
        if (index == 0) start++;
        else Host.copy(row, start + index + 1, row, start + index, length - index);
        modCount++;
        return (E) removed;
    }

    private int checked(int index, int last) {
        if (index < 0 || index > last) throw Checks.badPosition(index, length);
        return index;
    }

    private int lastIndex() {
        if (length == 0) throw new NoSuchElementException();
        return length - 1;
    }

    public LinkedList<E> reversed() { return new Reversed.OfLinkedList<E>(this); }
    public int size() { return length; }
    public boolean add(E item) { return append(item); }
    public boolean offer(E item) { return add(item); }
    public void addFirst(E item) { prepend(item); }
    public void addLast(E item) { append(item); }
    public void push(E item) { addFirst(item); }
    public E get(int index) { return (E) row[start + checked(index, length - 1)]; }
    public E remove(int index) { return take(checked(index, length - 1)); }
    public E getFirst() { return (E) row[start + Math.min(0, lastIndex())]; }
    public E getLast() { return (E) row[start + lastIndex()]; }
    public E element() { return getFirst(); }
    public E peek() { return length == 0 ? null : (E) row[start]; }
    public E peekFirst() { return length == 0 ? null : (E) row[start]; }
    public E peekLast() { return length == 0 ? null : (E) row[start + length - 1]; }
    public E removeFirst() { return take(Math.min(0, lastIndex())); }
    public E removeLast() { return take(lastIndex()); }
    public E remove() { return removeFirst(); }
    public E pop() { return removeFirst(); }
    public E poll() { return length == 0 ? null : take(0); }
    public E pollFirst() { return length == 0 ? null : take(0); }
    public E pollLast() { return length == 0 ? null : take(length - 1); }
    public boolean contains(Object item) { return indexOf(item) >= 0; }
    public int indexOf(Object item) { return Math.max(-1, Lists.indexOf(item, row, start, start + length) - start); }
    public boolean remove(Object item) { return takeFound(Lists.indexOf(item, row, start, start + length)); }
    public boolean removeFirstOccurrence(Object item) { return remove(item); }
    public boolean addAll(Collection<? extends E> other) { return addAll(length, other); }
    public Object[] toArray() { return (Object[]) Host.slice(row, start, length); }
    public Iterator<E> iterator() { return listIterator(); }
    public ListIterator<E> listIterator(int index) { return new Cursor(checked(index, length)); }

    public boolean offerFirst(E item) {
        addFirst(item);
        return true;
    }

    public boolean offerLast(E item) {
        addLast(item);
        return true;
    }

    public E set(int index, E item) {
        Object old = row[start + checked(index, length - 1)];
        row[start + index] = item;
        return (E) old;
    }

    public void add(int index, E item) {
        openGap(checked(index, length), 1);
        row[start + index] = item;
    }

    public boolean addAll(int index, Collection<? extends E> other) {
        checked(index, length);
        Object[] added = other.toArray();
        if (added.length == 0) return false;
        openGap(index, added.length);
        Host.copy(added, 0, row, start + index, added.length);
        return true;
    }

    public int lastIndexOf(Object item) {
        return Math.max(-1, Lists.lastIndexOf(item, row, start, start + length) - start);
    }

    public boolean removeLastOccurrence(Object item) {
        return takeFound(Lists.lastIndexOf(item, row, start, start + length));
    }

    private boolean takeFound(int place) {
        if (place >= 0) take(place - start);
        return place >= 0;
    }

    public void clear() {
        length = 0;
        modCount++;
    }

    public Object clone() {
        LinkedList<E> copy = (LinkedList<E>) Host.shallowCopy(this);
        copy.makeRoom(0);
        return copy;
    }

    public Iterator<E> descendingIterator() {
        ListIterator<E> cursor = new Cursor(length);
        return new Iterator<E>() {
            public boolean hasNext() { return cursor.hasPrevious(); }
            public E next() { return cursor.previous(); }
            public void remove() { cursor.remove(); }
        };
    }

    private final class Cursor extends ListCursor<E> {
        Cursor(int index) { super(LinkedList.this, index); }

        public boolean hasNext() { return position < length; }

        E itemAt(int index) {
            if (index < 0 || index >= length) throw new NoSuchElementException();
            return (E) row[start + index];
        }
    }
}
