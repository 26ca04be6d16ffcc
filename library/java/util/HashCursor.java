package java.util;

import howwrong.Order;
import howwrong.stream.Watchful;
import java.util.function.Consumer;

/** Iterates over the keys, values or entries of a hash table. It counts entries, so it skips the last empty buckets. */
@SuppressWarnings("unchecked")
final class HashCursor<T> implements Iterator<T>, Watchful {
    private final HashMap<?, ?> map;
    private final int part;
    private int seen;
    private int left;
    private int bucket;
    private HashMap.Node latest;
    /** The nodes to visit, last first, where the table has no order of its own. */
    private HashMap.Node[] picked;
    /** The value of {@code left} at which there is nothing to remove. */
    private int removedAt;
    /** For {@code forEach}: whether the action has changed the map, and its size before the latest action. */
    private boolean disturbed;
    private int countBefore;

    HashCursor(HashMap<?, ?> map, int part) {
        this.map = map;
        this.part = part;
        seen = map.changes;
        removedAt = left = map.count;
        latest = map.ring;
        if (map.unknownOrder == null || latest != null) return;
        if (map.unknownOrder != Order.HIDDEN) {
            Order.unknown(left, map.unknownOrder);
        } else if (Order.mayMatter(left)) {
            picked = map.inPickedOrder();
        }
    }

    public boolean hasNext() { return left > 0; }
    public boolean collectionChanged() { return map.changes != seen; }

    public T next() {
        HashMap<?, ?> source = map;
        if (source.changes != seen) throw Checks.changed(source.changes - seen);
        if (left == 0) throw new NoSuchElementException();
        left--;
        HashMap.Node node = latest;
        if (picked != null) {
            node = picked[left];
        } else if (node != null) {
            node = source.ring == null ? node.chained : node.newer;
        }
        if (node == null) {
            HashMap.Node[] table = source.buckets;
            int index = bucket;
            do {
                node = table[index];
                index++;
            } while (node == null);
            bucket = index;
        }
        latest = node;
        return (T) (part == MapEntry.KEYS ? node.key : part == MapEntry.VALUES ? node.value : node);
    }

    /**
     * The next node for {@code forEach}, or null at the end. The JDK's goes on after a change and throws only at the
     * end, so the nodes that it would still visit are followed here as far as they are certain.
     */
    HashMap.Node nextOrFinish() {
        if (map.changes != seen) {
            if (left > 0 && !onlyLatestWasRemoved()) throw Checks.changeNotModelled();
            if (left == 0 && map.count >= countBefore) throw Checks.changeNotModelled();
            seen = map.changes;
            disturbed = true;
            if (map.ring != null) left = 0;
        }
        if (left == 0) {
            if (disturbed) throw new ConcurrentModificationException();
            return null;
        }
        countBefore = map.count;
        next();
        return latest;
    }

    private boolean onlyLatestWasRemoved() {
        return map.changes == seen + 1 && map.count == countBefore - 1 && map.nodeWithKey(latest.key) == null;
    }

    void visitAll(Consumer<? super T> action) {
        Objects.requireNonNull(action);
        for (HashMap.Node node = nextOrFinish(); node != null; node = nextOrFinish()) {
            action.accept((T) (part == MapEntry.KEYS ? node.key : part == MapEntry.VALUES ? node.value : node));
        }
    }

    public void remove() {
        if (left == removedAt) throw new IllegalStateException();
        if (map.changes != seen) throw Checks.changed(map.changes - seen);
        map.dropNode(latest);
        removedAt = left;
        seen = map.changes;
    }
}
