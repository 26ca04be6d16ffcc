package java.util;

import howwrong.Host;
import howwrong.Order;
import java.io.Serializable;

/** A set as the keys of a {@link HashMap}. */
@SuppressWarnings({"unchecked", "serial"})
public class HashSet<E> extends AbstractSet<E> implements Set<E>, Cloneable, Serializable {
    HashMap<E, Object> table;

    public HashSet() { table = new HashMap<E, Object>(); }
    public HashSet(int capacity) { table = new HashMap<E, Object>(capacity); }
    public HashSet(int capacity, float load) { table = new HashMap<E, Object>(capacity, load); }

    public HashSet(Collection<? extends E> other) {
        int size = other.size();
        table = size < 12 ? new HashMap<E, Object>() : new HashMap<E, Object>(HashMap.capacityFor(size, 0.75f));
        addAll(other);
    }

    public static <T> HashSet<T> newHashSet(int size) { return new HashSet<T>(HashMap.capacityFor(size, "elements")); }

    public int size() { return table.count; }
    public boolean isEmpty() { return table.count == 0; }
    public boolean contains(Object item) { return table.nodeWithKey(item) != null; }
    public boolean add(E item) { return table.nodeOrAppend(item, this, false) == null; }
    public boolean remove(Object item) { return table.remove(item) != null; }
    public void clear() { table.clear(); }
    public Iterator<E> iterator() { return new HashCursor<E>(table, MapEntry.KEYS); }

    public Object[] toArray() {
        Object[] items = new Object[table.count];
        HashCursor<E> cursor = new HashCursor<E>(table, MapEntry.KEYS);
        for (int i = 0; i < items.length; i++) items[i] = cursor.next();
        return items;
    }

    public boolean addAll(Collection<? extends E> other) {
        if (table.ring != null) return super.addAll(other);
        Iterator<E> cursor = Order.any((Collection<E>) other);
        boolean anyOrder = Order.wasUnknown;
        boolean changed = false;
        while (cursor.hasNext()) changed |= add(cursor.next());
        if (anyOrder) table.noteArrivalInAnyOrder();
        return changed;
    }

    public Object clone() {
        HashSet<E> copy = (HashSet<E>) Host.shallowCopy(this);
        copy.table = (HashMap<E, Object>) table.clone();
        return copy;
    }
}
