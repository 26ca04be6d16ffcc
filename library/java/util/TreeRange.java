package java.util;

import howwrong.Host;

/** All of a search tree, or the keys between two bounds, in either direction: what tree maps and sets are views of. */
@SuppressWarnings("unchecked")
final class TreeRange {
    final SearchTree tree;
    boolean descending;
    /** Null where the range is open. */
    private Bound low;
    private Bound high;
    /** False only for the range that a {@code TreeMap} or {@code TreeSet} was made with. */
    boolean isView;

    private static final class Bound {
        final Object key;
        final boolean included;

        Bound(Object key, boolean included) {
            this.key = key;
            this.included = included;
        }
    }

    TreeRange(Comparator<?> order) {
        tree = new SearchTree();
        tree.order = (Comparator<Object>) order;
    }

    boolean isWhole() { return low == null && high == null; }
    Comparator<Object> comparator() { return descending ? Orderings.reversed(tree.order) : tree.order; }

    private boolean isBeyond(Object key, boolean upper) {
        Bound bound = upper ? high : low;
        if (bound == null) return false;
        int sign = tree.compare(key, bound.key);
        return sign == 0 ? !bound.included : sign > 0 == upper;
    }

    boolean covers(Object key) { return !isView || !isBeyond(key, false) && !isBeyond(key, true); }
    SearchTree.Node find(Object key) { return covers(key) ? tree.locate(key) : null; }

    void checkCovers(Object key) {
        if (!covers(key)) throw new IllegalArgumentException("key out of range");
    }

    /** The node at the far end if {@code last}, otherwise at the start, or null. */
    SearchTree.Node end(boolean last) {
        boolean upper = last != descending;
        Bound bound = upper ? high : low;
        return within(bound == null ? tree.end(upper) : tree.nearest(bound.key, !upper, bound.included), !upper);
    }

    SearchTree.Node nearest(Object key, boolean after, boolean orEqual) {
        boolean above = after != descending;
        return isBeyond(key, !above) ? end(!after) : within(tree.nearest(key, above, orEqual), above);
    }

    private SearchTree.Node within(SearchTree.Node node, boolean upper) {
        return node == null || isBeyond(node.key, upper) ? null : node;
    }

    Object endKey(boolean last) {
        SearchTree.Node node = end(last);
        if (node == null) throw new NoSuchElementException();
        return node.key;
    }

    Object nearestKey(Object key, boolean after, boolean orEqual) {
        SearchTree.Node node = nearest(key, after, orEqual);
        return node == null ? null : node.key;
    }

    /** Removes the entry at one end, and returns it. */
    MapEntry<Object, Object> poll(boolean last) {
        SearchTree.Node node = end(last);
        MapEntry<Object, Object> entry = snapshot(node);
        if (node != null) tree.delete(node);
        return entry;
    }

    static MapEntry<Object, Object> snapshot(SearchTree.Node node) {
        return node == null ? null : new AbstractMap.SimpleImmutableEntry<Object, Object>(node.key, node.value);
    }

    int size() {
        if (isWhole()) return tree.count;
        int size = 0;
        for (Iterator<Object> cursor = cursor(MapEntry.KEYS); cursor.hasNext(); cursor.next()) size++;
        return size;
    }

    boolean isEmpty() { return isWhole() ? tree.count == 0 : end(descending) == null; }

    void clear() {
        if (!isView) tree.clear();
        else for (Iterator<Object> cursor = cursor(MapEntry.KEYS); cursor.hasNext(); cursor.remove()) cursor.next();
    }

    <T> Iterator<T> cursor(int part) {
        Bound last = descending ? low : high;
        SearchTree.Node first = end(false);
        SearchTree.Node fence = last == null ? null : tree.nearest(last.key, !descending, !last.included);
        return new TreeCursor<T>(this, part, first, fence);
    }

    private TreeRange view() {
        TreeRange view = (TreeRange) Host.shallowCopy(this);
        view.isView = true;
        return view;
    }

    TreeRange reversed() {
        TreeRange view = view();
        view.descending = !descending;
        return view;
    }

    TreeRange from(Object key, boolean included) { return narrowed(new Bound(key, included), null); }
    TreeRange upTo(Object key, boolean included) { return narrowed(null, new Bound(key, included)); }

    TreeRange between(Object from, boolean withFrom, Object to, boolean withTo) {
        return narrowed(new Bound(from, withFrom), new Bound(to, withTo));
    }

    private TreeRange narrowed(Bound from, Bound to) {
        if (from != null && !admits(from)) throw new IllegalArgumentException("fromKey out of range");
        if (to != null && !admits(to)) throw new IllegalArgumentException("toKey out of range");
        TreeRange view = view();
        Bound lower = descending ? to : from;
        Bound upper = descending ? from : to;
        if (lower != null) view.low = lower;
        if (upper != null) view.high = upper;
        if (view.low == null || view.high == null) {
            Object only = view.low == null ? view.high.key : view.low.key;
            tree.compare(only, only);
        } else if (tree.compare(view.low.key, view.high.key) > 0) {
            throw new IllegalArgumentException("fromKey > toKey");
        }
        return view;
    }

    /** A bound that leaves its key out may sit on a bound of this range that does too. */
    private boolean admits(Bound bound) {
        if (bound.included) return covers(bound.key);
        return (low == null || tree.compare(bound.key, low.key) >= 0)
                && (high == null || tree.compare(high.key, bound.key) >= 0);
    }
}
