package java.util;

import howwrong.Host;
import howwrong.Order;
import java.io.Serializable;

/** A sorted set in a search tree. */
@SuppressWarnings({"unchecked", "serial"})
public class TreeSet<E> extends TreeItems<E> implements NavigableSet<E>, Cloneable, Serializable {
    public TreeSet() { super(new TreeRange(null)); }
    public TreeSet(Comparator<? super E> order) { super(new TreeRange(order)); }
    private TreeSet(TreeRange range) { super(range); }

    public TreeSet(Collection<? extends E> other) {
        super(new TreeRange(null));
        addAll(other);
    }

    public TreeSet(SortedSet<E> other) {
        super(new TreeRange(other.comparator()));
        addAll(other);
    }

    final NavigableSet<E> sameKindOver(TreeRange range) { return new TreeSet<E>(range); }

    public boolean add(E item) {
        TreeRange range = keys;
        if (range.isView) range.checkCovers(item);
        return range.tree.nodeOrAdd(item, this) == null;
    }

    public boolean addAll(Collection<? extends E> other) {
        SearchTree tree = keys.tree;
        if (other instanceof SortedSet && !keys.isView && tree.count == 0 && other.size() > 0
                && Objects.equals(((SortedSet<?>) other).comparator(), tree.order)) {
            tree.load(other.toArray(), false);
            return true;
        }
        if (tree.order != null || keys.isView) return super.addAll(other);
        Iterator<E> cursor = Order.any((Collection<E>) other);
        boolean anyOrder = Order.wasUnknown;
        boolean changed = false;
        while (cursor.hasNext()) {
            E item = cursor.next();
            if (anyOrder) Order.checkSortsAlike(item);
            changed |= add(item);
        }
        return changed;
    }

    public Object clone() {
        TreeSet<E> copy = (TreeSet<E>) Host.shallowCopy(this);
        copy.keys = new TreeRange(keys.comparator());
        copy.keys.tree.load(Lists.drain(keys.<E>cursor(MapEntry.KEYS)), false);
        return copy;
    }
}
