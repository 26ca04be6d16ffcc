package java.util;

/** The keys in a range of a search tree: a map's key set, and the workings of {@link TreeSet}. */
@SuppressWarnings("unchecked")
class TreeItems<E> extends AbstractSet<E> implements NavigableSet<E> {
    TreeRange keys;

    TreeItems(TreeRange keys) { this.keys = keys; }

    NavigableSet<E> sameKindOver(TreeRange range) { return new TreeItems<E>(range); }

    public int size() { return keys.size(); }
    public boolean isEmpty() { return keys.isEmpty(); }
    public boolean contains(Object item) { return keys.find(item) != null; }
    public void clear() { keys.clear(); }
    public Iterator<E> iterator() { return keys.<E>cursor(MapEntry.KEYS); }
    public Iterator<E> descendingIterator() { return keys.reversed().<E>cursor(MapEntry.KEYS); }
    public Comparator<? super E> comparator() { return keys.comparator(); }
    public E first() { return (E) keys.endKey(false); }
    public E last() { return (E) keys.endKey(true); }
    public E lower(E item) { return (E) keys.nearestKey(item, false, false); }
    public E floor(E item) { return (E) keys.nearestKey(item, false, true); }
    public E ceiling(E item) { return (E) keys.nearestKey(item, true, true); }
    public E higher(E item) { return (E) keys.nearestKey(item, true, false); }
    public E pollFirst() { return keyOf(keys.poll(false)); }
    public E pollLast() { return keyOf(keys.poll(true)); }
    public NavigableSet<E> descendingSet() { return sameKindOver(keys.reversed()); }
    public NavigableSet<E> headSet(E to, boolean withTo) { return sameKindOver(keys.upTo(to, withTo)); }
    public NavigableSet<E> tailSet(E from, boolean withFrom) { return sameKindOver(keys.from(from, withFrom)); }
    public SortedSet<E> subSet(E from, E to) { return subSet(from, true, to, false); }
    public SortedSet<E> headSet(E to) { return headSet(to, false); }
    public SortedSet<E> tailSet(E from) { return tailSet(from, true); }

    public NavigableSet<E> subSet(E from, boolean withFrom, E to, boolean withTo) {
        return sameKindOver(keys.between(from, withFrom, to, withTo));
    }

    public boolean remove(Object item) {
        SearchTree.Node node = keys.find(item);
        if (node != null) keys.tree.delete(node);
        return node != null;
    }

    private E keyOf(MapEntry<Object, Object> entry) { return entry == null ? null : (E) entry.key; }
}
