package java.util;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** What {@code subList} returns: a live range of another list. */
@SuppressWarnings("unchecked")
class ListWindow<E> extends AbstractList<E> {
    private AbstractList<E> whole;
    /** The window that this one was cut from, if any. */
    private ListWindow<E> outer;
    private int start;
    private int length;

    private static final class Indexed<E> extends ListWindow<E> implements RandomAccess {}

    static <E> List<E> on(AbstractList<E> whole, ListWindow<E> outer, int start, int length) {
        ListWindow<E> window = whole instanceof RandomAccess ? new Indexed<E>() : new ListWindow<E>();
        window.whole = whole;
        window.outer = outer;
        window.start = start;
        window.length = length;
        window.modCount = whole.modCount;
        return window;
    }

    private void checkFresh() {
        if (whole.modCount != modCount) throw Checks.changed(whole.modCount - modCount);
    }

    private int inWhole(int index) {
        if (index < 0 || index >= length) throw Checks.outOfBounds(index, length);
        checkFresh();
        return start + index;
    }

    private int gapInWhole(int index) {
        if (index < 0 || index > length) throw Checks.badPosition(index, length);
        checkFresh();
        return start + index;
    }

    private void grewBy(int count) {
        for (ListWindow<E> window = this; window != null; window = window.outer) {
            window.length += count;
            window.modCount = whole.modCount;
        }
    }

    public int size() {
        checkFresh();
        return length;
    }

    public E get(int index) { return whole.get(inWhole(index)); }
    public E set(int index, E item) { return whole.set(inWhole(index), item); }

    public void add(int index, E item) {
        whole.add(gapInWhole(index), item);
        grewBy(1);
    }

    public E remove(int index) {
        E removed = whole.remove(inWhole(index));
        grewBy(-1);
        return removed;
    }

    protected void removeRange(int from, int to) {
        checkFresh();
        whole.removeRange(start + from, start + to);
        grewBy(from - to);
    }

    public boolean addAll(Collection<? extends E> other) { return addAll(length, other); }

    public boolean addAll(int index, Collection<? extends E> other) {
        if (index < 0 || index > length) throw Checks.badPosition(index, length);
        int count = other.size();
        if (count == 0) return false;
        whole.addAll(gapInWhole(index), other);
        grewBy(count);
        return true;
    }

    public boolean removeIf(Predicate<? super E> test) {
        if (!(whole instanceof ArrayList)) return super.removeIf(test);
        Object[] kept = Lists.without(test, toArray(), length);
        if (kept.length == size()) return false;
        for (int i = 0; i < kept.length; i++) set(i, (E) kept[i]);
        removeRange(kept.length, length);
        return true;
    }

    public void replaceAll(UnaryOperator<E> change) {
        if (whole.modCount != modCount) throw Checks.changeNotModelled();
        super.replaceAll(change);
    }

    public List<E> subList(int from, int to) {
        Checks.listRange(length, from, to);
        if (whole.modCount != modCount) throw Checks.changeNotModelled();
        return on(whole, this, start + from, to - from);
    }

    public Iterator<E> iterator() { return listIterator(0); }

    public ListIterator<E> listIterator(int index) {
        checkFresh();
        gapInWhole(index);
        return new Cursor(index);
    }

    private final class Cursor extends ListCursor.Bounded<E> {
        Cursor(int index) { super(ListWindow.this, index); }

        public boolean hasNext() { return whole instanceof ArrayList ? position != length : position < length; }
        public boolean collectionChanged() { return super.collectionChanged() || whole.modCount != modCount; }

        public E next() {
            if (!(whole instanceof ArrayList) && !hasNext()) throw new NoSuchElementException();
            return super.next();
        }

        public E previous() {
            if (!(whole instanceof ArrayList) && !hasPrevious()) throw new NoSuchElementException();
            return super.previous();
        }

        void checkUnchanged() {
            checkFresh();
            super.checkUnchanged();
        }
    }
}
