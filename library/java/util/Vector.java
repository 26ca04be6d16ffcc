package java.util;

import howwrong.Host;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The oldest list in an array. */
@SuppressWarnings({"unchecked", "serial"})
public class Vector<E> extends AbstractList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
    protected Object[] elementData;
    protected int elementCount;
    protected int capacityIncrement;

    public Vector() { elementData = new Object[10]; }
    public Vector(int capacity) { this(capacity, 0); }

    public Vector(int capacity, int increment) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        elementData = new Object[capacity];
        capacityIncrement = increment;
    }

    public Vector(Collection<? extends E> other) {
        Object[] given = other.toArray();
        elementCount = given.length;
        elementData = Lists.copy(given, 0, elementCount);
    }

    private void reserve(int needed) {
        int capacity = elementData.length;
        if (needed <= capacity) return;
        int preferred = capacity + (capacityIncrement > 0 ? capacityIncrement : capacity);
        elementData = (Object[]) Host.slice(elementData, 0, Math.max(needed, preferred));
    }

    private void openGap(int index, int width) {
        reserve(elementCount + width);
        Host.copy(elementData, index, elementData, index + width, elementCount - index);
        elementCount += width;
        modCount++;
    }

    private void closeGap(int from, int to) {
        int end = elementCount;
        Host.copy(elementData, to, elementData, from, end - to);
        elementCount = end - (to - from);
        for (int i = elementCount; i < end; i++) elementData[i] = null;
        modCount++;
    }

    private int belowSize(int index) {
        if (index >= elementCount) throw new ArrayIndexOutOfBoundsException(index);
        return index;
    }

    private int existing(int index) {
        if (index >= elementCount) throw new ArrayIndexOutOfBoundsException(index + " >= " + elementCount);
        return index;
    }

    private int lastIndex() {
        if (elementCount == 0) throw new NoSuchElementException();
        return elementCount - 1;
    }

    public int size() { return elementCount; }
    public boolean isEmpty() { return elementCount == 0; }
    public int capacity() { return elementData.length; }
    public E get(int index) { return (E) elementData[belowSize(index)]; }
    public E elementAt(int index) { return (E) elementData[existing(index)]; }
    public E firstElement() { return (E) elementData[Math.min(0, lastIndex())]; }
    public E lastElement() { return (E) elementData[lastIndex()]; }
    public void setElementAt(E item, int index) { elementData[existing(index)] = item; }
    public boolean contains(Object item) { return indexOf(item, 0) >= 0; }
    public int indexOf(Object item) { return indexOf(item, 0); }
    public int indexOf(Object item, int from) { return Lists.indexOf(item, elementData, from, elementCount); }
    public int lastIndexOf(Object item) { return lastIndexOf(item, elementCount - 1); }
    public void add(int index, E item) { insertElementAt(item, index); }
    public boolean addAll(Collection<? extends E> other) { return insert(elementCount, other.toArray()); }
    public boolean remove(Object item) { return removeElement(item); }
    public void removeAllElements() { closeGap(0, elementCount); }
    public void clear() { removeAllElements(); }
    public Object[] toArray() { return (Object[]) Host.slice(elementData, 0, elementCount); }
    public void copyInto(Object[] target) { System.arraycopy(elementData, 0, target, 0, elementCount); }
    public Iterator<E> iterator() { return new ListCursor.Bounded<E>(this, 0); }

    public int lastIndexOf(Object item, int from) {
        if (from >= elementCount) throw new IndexOutOfBoundsException(from + " >= " + elementCount);
        return Lists.lastIndexOf(item, elementData, 0, from + 1);
    }

    public E set(int index, E item) {
        Object old = elementData[belowSize(index)];
        elementData[index] = item;
        return (E) old;
    }

    public void addElement(E item) {
        if (elementCount == elementData.length) reserve(elementCount + 1);
        elementData[elementCount++] = item;
        modCount++;
    }

    public boolean add(E item) {
        openGap(elementCount, 1);
        elementData[elementCount - 1] = item;
        return true;
    }

    public void insertElementAt(E item, int index) {
        if (index > elementCount) throw new ArrayIndexOutOfBoundsException(index + " > " + elementCount);
        if (index < 0) {
            modCount++;
            reserve(elementCount + 1);
            // Throws, with the message that the JDK's own copy gives.
            System.arraycopy(elementData, index, elementData, index + 1, elementCount - index);
        }
        openGap(index, 1);
        elementData[index] = item;
    }

    public boolean addAll(int index, Collection<? extends E> other) {
        if (index < 0 || index > elementCount) throw new ArrayIndexOutOfBoundsException(index);
        return insert(index, other.toArray());
    }

    private boolean insert(int index, Object[] added) {
        openGap(index, added.length);
        Host.copy(added, 0, elementData, index, added.length);
        return added.length > 0;
    }

    public E remove(int index) {
        modCount++;
        Object removed = elementData[belowSize(index)];
        closeGap(index, index + 1);
        return (E) removed;
    }

    public void removeElementAt(int index) {
        if (existing(index) < 0) throw new ArrayIndexOutOfBoundsException(index);
        closeGap(index, index + 1);
    }

    public boolean removeElement(Object item) {
        modCount++;
        int index = indexOf(item);
        if (index >= 0) removeElementAt(index);
        return index >= 0;
    }

    protected void removeRange(int from, int to) {
        if (from < 0 || from > to || to > elementCount) throw Host.unsupported("removeRange outside the list");
        closeGap(from, to);
    }

    public void setSize(int size) {
        if (size < 0) throw Host.unsupported("a negative size for a Vector");
        if (size < elementCount) closeGap(size, elementCount);
        else openGap(elementCount, size - elementCount);
    }

    public void ensureCapacity(int capacity) {
        if (capacity > 0) modCount++;
        reserve(capacity);
    }

    public void trimToSize() {
        modCount++;
        elementData = (Object[]) Host.slice(elementData, 0, elementCount);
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
        int seen = modCount;
        Object[] kept = Lists.without(test, elementData, elementCount);
        if (modCount != seen) throw Checks.changeNotModelled();
        if (kept.length == elementCount) return false;
        Host.copy(kept, 0, elementData, 0, kept.length);
        closeGap(kept.length, elementCount);
        return true;
    }

    public void forEach(Consumer<? super E> action) {
        Objects.requireNonNull(action);
        int seen = modCount;
        for (int i = 0; i < elementCount; i++) {
            action.accept((E) elementData[i]);
            if (modCount != seen) throw new ConcurrentModificationException();
        }
    }

    public void replaceAll(UnaryOperator<E> change) {
        Objects.requireNonNull(change);
        int seen = modCount;
        for (int i = 0; i < elementCount; i++) {
            elementData[i] = change.apply((E) elementData[i]);
            if (modCount != seen) throw Checks.changeNotModelled();
        }
        modCount++;
    }

    public void sort(Comparator<? super E> order) {
        int seen = modCount;
        ObjectSort.sort(elementData, 0, elementCount, order);
        if (modCount != seen) throw Checks.changeNotModelled();
        modCount++;
    }

    public ListIterator<E> listIterator(int index) {
        if (index < 0 || index > elementCount) throw new IndexOutOfBoundsException("Index: " + index);
        return new ListCursor.Bounded<E>(this, index);
    }

    public Enumeration<E> elements() {
        return new Enumeration<E>() {
            private int position;

            public boolean hasMoreElements() { return position < elementCount; }

            public E nextElement() {
                if (position >= elementCount) throw new NoSuchElementException("Vector Enumeration");
                return (E) elementData[position++];
            }
        };
    }

    public Object clone() {
        Vector<E> copy = (Vector<E>) Host.shallowCopy(this);
        copy.elementData = (Object[]) Host.slice(elementData, 0, elementCount);
        return copy;
    }
}
