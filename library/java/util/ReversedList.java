package java.util;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A live view of a list, from its end. */
@SuppressWarnings("unchecked")
class ReversedList<E> extends AbstractList<E> {
    private final List<E> base;

    ReversedList(List<E> base) { this.base = base; }

    static <E> List<E> of(List<E> list) {
        return list instanceof RandomAccess ? new Indexed<E>(list) : new ReversedList<E>(list);
    }

    private static final class Indexed<E> extends ReversedList<E> implements RandomAccess {
        Indexed(List<E> base) { super(base); }
    }

    /** The view of a fixed list refuses a change before it looks at the arguments. */
    private void checkChange() {
        if (base instanceof FixedList) throw new UnsupportedOperationException();
    }

    private List<E> changing() {
        checkChange();
        return base;
    }

    private int itemInBase(int index) { return base.size() - 1 - Objects.checkIndex(index, base.size()); }

    private int gapInBase(int index) {
        if (index < 0 || index > base.size()) throw Checks.badPosition(index, base.size());
        return base.size() - index;
    }

    private int fromBase(int index) { return index < 0 ? -1 : base.size() - 1 - index; }

    public List<E> reversed() { return base; }
    public int size() { return base.size(); }
    public boolean contains(Object item) { return base.contains(item); }
    public boolean containsAll(Collection<?> other) { return base.containsAll(other); }
    public int indexOf(Object item) { return fromBase(base.lastIndexOf(item)); }
    public int lastIndexOf(Object item) { return fromBase(base.indexOf(item)); }
    public E get(int index) { return base.get(itemInBase(index)); }
    public E set(int index, E item) { return changing().set(itemInBase(index), item); }
    public void add(int index, E item) { changing().add(gapInBase(index), item); }
    public E remove(int index) { return changing().remove(itemInBase(index)); }
    public void clear() { changing().clear(); }
    public boolean addAll(Collection<? extends E> other) { return insert(changing(), 0, other); }
    public boolean addAll(int index, Collection<? extends E> other) { return insert(changing(), gapInBase(index), other); }
    public boolean removeIf(Predicate<? super E> test) { return changing().removeIf(test); }
    public void replaceAll(UnaryOperator<E> change) { changing().replaceAll(change); }
    public void sort(Comparator<? super E> order) { changing().sort(Collections.reverseOrder(order)); }
    public Object[] toArray() { return Reversed.inPlace(base.toArray()); }
    public Iterator<E> iterator() { return listIterator(0); }
    public ListIterator<E> listIterator(int index) { return new Cursor(base.listIterator(gapInBase(index))); }

    public boolean add(E item) {
        changing().add(0, item);
        return true;
    }

    public boolean remove(Object item) {
        checkChange();
        return super.remove(item);
    }

    public boolean removeAll(Collection<?> other) {
        checkChange();
        return super.removeAll(other);
    }

    public boolean retainAll(Collection<?> other) {
        checkChange();
        return super.retainAll(other);
    }

    private boolean insert(List<E> list, int index, Collection<? extends E> other) {
        Object[] added = Reversed.inPlace(other.toArray());
        if (added.length > 0) list.addAll(index, (List<E>) Arrays.asList(added));
        return added.length > 0;
    }

    public List<E> subList(int from, int to) {
        Objects.checkFromToIndex(from, to, size());
        return new ReversedList<E>(base.subList(size() - to, size() - from));
    }

    private final class Cursor implements ListIterator<E> {
        private final ListIterator<E> inner;

        Cursor(ListIterator<E> inner) { this.inner = inner; }

        public boolean hasNext() { return inner.hasPrevious(); }
        public E next() { return inner.previous(); }
        public boolean hasPrevious() { return inner.hasNext(); }
        public E previous() { return inner.next(); }
        public int nextIndex() { return base.size() - inner.nextIndex(); }
        public int previousIndex() { return nextIndex() - 1; }
        public void remove() { inner.remove(); }
        public void set(E item) { inner.set(item); }

        public void add(E item) {
            inner.add(item);
            inner.previous();
        }
    }
}
