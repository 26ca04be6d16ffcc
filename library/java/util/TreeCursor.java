package java.util;

import howwrong.stream.Watchful;

/** Iterates over the keys, values or entries in a range of a search tree. */
@SuppressWarnings("unchecked")
final class TreeCursor<T> implements Iterator<T>, Watchful {
    private final SearchTree tree;
    private final boolean upwards;
    private final int part;
    /** The first key past the range, or this cursor if there is none. Deletion moves keys between nodes. */
    private final Object fence;
    private SearchTree.Node coming;
    private SearchTree.Node latest;
    private int seen;

    TreeCursor(TreeRange range, int part, SearchTree.Node first, SearchTree.Node fence) {
        tree = range.tree;
        upwards = !range.descending;
        this.part = part;
        this.fence = fence == null ? this : fence.key;
        coming = first;
        seen = tree.changes;
    }

    public boolean hasNext() { return coming != null && coming.key != fence; }
    public boolean collectionChanged() { return tree.changes != seen; }

    public T next() {
        SearchTree.Node node = coming;
        if (node == null || node.key == fence) throw new NoSuchElementException();
        if (tree.changes != seen) throw new ConcurrentModificationException();
        coming = SearchTree.beside(node, upwards);
        latest = node;
        return (T) (part == MapEntry.KEYS ? node.key : part == MapEntry.VALUES ? node.value : node);
    }

    public void remove() {
        if (latest == null) throw new IllegalStateException();
        if (tree.changes != seen) throw new ConcurrentModificationException();
        if (upwards && latest.left != null && latest.right != null) coming = latest;
        tree.delete(latest);
        latest = null;
        seen = tree.changes;
    }
}
