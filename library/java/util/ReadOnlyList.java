package java.util;

import java.util.function.UnaryOperator;

/** A list that refuses every change. */
abstract class ReadOnlyList<E> extends ReadOnlyCollection<E> implements List<E> {
    public E set(int index, E item) { throw new UnsupportedOperationException(); }
    public void add(int index, E item) { throw new UnsupportedOperationException(); }
    public E remove(int index) { throw new UnsupportedOperationException(); }
    public boolean addAll(int index, Collection<? extends E> other) { throw new UnsupportedOperationException(); }
    public void replaceAll(UnaryOperator<E> change) { throw new UnsupportedOperationException(); }
    public void sort(Comparator<? super E> order) { throw new UnsupportedOperationException(); }
    public ListIterator<E> listIterator() { return listIterator(0); }
}
