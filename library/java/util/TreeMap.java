package java.util;

import howwrong.Host;
import howwrong.Order;
import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** A sorted map in a search tree. */
@SuppressWarnings({"unchecked", "serial"})
public class TreeMap<K, V> extends TreeEntries<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {
    public TreeMap() { super(new TreeRange(null)); }
    public TreeMap(Comparator<? super K> order) { super(new TreeRange(order)); }

    public TreeMap(Map<? extends K, ? extends V> other) {
        super(new TreeRange(null));
        putAll(other);
    }

    public TreeMap(SortedMap<K, ? extends V> other) {
        super(new TreeRange(other.comparator()));
        keys.tree.load(other.entrySet().toArray(), true);
    }

    public void putAll(Map<? extends K, ? extends V> other) {
        SearchTree tree = keys.tree;
        Set<Map.Entry<K, V>> entries = ((Map<K, V>) other).entrySet();
        if (other instanceof SortedMap && tree.count == 0 && other.size() > 0
                && Objects.equals(tree.order, ((SortedMap<?, ?>) other).comparator())) {
            tree.changes++;
            tree.load(entries.toArray(), true);
            return;
        }
        Iterator<Map.Entry<K, V>> cursor = tree.order == null ? Order.any(entries) : entries.iterator();
        boolean anyOrder = tree.order == null && Order.wasUnknown;
        while (cursor.hasNext()) {
            Map.Entry<K, V> entry = cursor.next();
            if (anyOrder) Order.checkSortsAlike(entry.getKey());
            put(entry.getKey(), entry.getValue());
        }
    }

    public V replace(K key, V value) {
        SearchTree.Node node = keys.tree.locate(key);
        return node == null ? null : (V) node.setValue(value);
    }

    public boolean replace(K key, V expected, V value) {
        SearchTree.Node node = keys.tree.locate(key);
        if (node == null || !Objects.equals(expected, node.value)) return false;
        node.value = value;
        return true;
    }

    public void forEach(BiConsumer<? super K, ? super V> action) {
        Objects.requireNonNull(action);
        int seen = keys.tree.changes;
        for (SearchTree.Node node = keys.tree.end(false); node != null; node = following(node, seen)) {
            action.accept((K) node.key, (V) node.value);
        }
    }

    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
        Objects.requireNonNull(change);
        int seen = keys.tree.changes;
        for (SearchTree.Node node = keys.tree.end(false); node != null; node = following(node, seen)) {
            node.value = change.apply((K) node.key, (V) node.value);
        }
    }

    private SearchTree.Node following(SearchTree.Node node, int seen) {
        if (keys.tree.changes != seen) throw new ConcurrentModificationException();
        return SearchTree.beside(node, true);
    }

    public Collection<V> values() {
        if (valueView == null) valueView = new Values();
        return valueView;
    }

    private final class Values extends AbstractCollection<V> {
        public int size() { return keys.tree.count; }
        public void clear() { keys.clear(); }
        public Iterator<V> iterator() { return keys.<V>cursor(MapEntry.VALUES); }
    }

    public Object clone() {
        TreeMap<K, V> copy = (TreeMap<K, V>) Host.shallowCopy(this);
        copy.valueView = null;
        copy.keys = new TreeRange(keys.tree.order);
        copy.keys.tree.load(entrySet().toArray(), true);
        return copy;
    }
}
