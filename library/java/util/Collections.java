package java.util;

import howwrong.Order;

/** Algorithms on collections, and views of them. */
@SuppressWarnings({"unchecked", "varargs"})
public class Collections {
    private Collections() {}

    public static <T extends Comparable<? super T>> void sort(List<T> list) { list.sort(null); }
    public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }

    public static <T extends Object & Comparable<? super T>> T min(Collection<? extends T> all) {
        return (T) extreme(all, null, false);
    }

    public static <T extends Object & Comparable<? super T>> T max(Collection<? extends T> all) {
        return (T) extreme(all, null, true);
    }

    public static <T> T min(Collection<? extends T> all, Comparator<? super T> order) {
        return (T) extreme(all, (Comparator<Object>) order, false);
    }

    public static <T> T max(Collection<? extends T> all, Comparator<? super T> order) {
        return (T) extreme(all, (Comparator<Object>) order, true);
    }

    private static Object extreme(Collection<?> all, Comparator<Object> order, boolean largest) {
        Iterator<?> cursor = order == null ? Order.any(all) : all.iterator();
        boolean anyOrder = order == null && Order.wasUnknown;
        Object best = cursor.next();
        if (anyOrder) Order.checkSortsAlike(best);
        while (cursor.hasNext()) {
            Object item = cursor.next();
            int sign = order == null ? ((Comparable<Object>) item).compareTo(best) : order.compare(item, best);
            if (largest ? sign > 0 : sign < 0) best = item;
        }
        return best;
    }

    public static <T> int binarySearch(List<? extends Comparable<? super T>> list, T key) {
        return Arrays.binarySearch(list.toArray(), key);
    }

    public static <T> int binarySearch(List<? extends T> list, T key, Comparator<? super T> order) {
        return Arrays.binarySearch((T[]) list.toArray(), key, order);
    }

    public static int frequency(Collection<?> all, Object item) {
        int count = 0;
        for (Iterator<?> cursor = Order.any(all); cursor.hasNext(); ) {
            Object next = cursor.next();
            if (item == null ? next == null : item.equals(next)) count++;
        }
        return count;
    }

    public static boolean disjoint(Collection<?> a, Collection<?> b) {
        boolean searchA = a instanceof Set;
        if (!searchA && !(b instanceof Set)) {
            if (a.size() == 0 | b.size() == 0) return true;
            searchA = a.size() > b.size();
        }
        Collection<?> scanned = searchA ? b : a;
        Collection<?> searched = searchA ? a : b;
        for (Iterator<?> cursor = Order.any(scanned); cursor.hasNext(); ) {
            if (searched.contains(cursor.next())) return false;
        }
        return true;
    }

    public static void reverse(List<?> list) {
        for (int low = 0, high = list.size() - 1; low < high; low++, high--) swap(list, low, high);
    }

    public static void swap(List<?> list, int i, int j) {
        List<Object> items = (List<Object>) list;
        Object moved = items.get(i);
        moved = items.set(j, moved);
        items.set(i, moved);
    }

    public static void shuffle(List<?> list) {
        shuffle(list, new Random());
    }

    public static void shuffle(List<?> list, Random random) {
        // As on a JVM, every number is drawn before a long list without random access is changed.
        if (list.size() >= 5 && !(list instanceof RandomAccess)) {
            Object[] items = list.toArray();
            shuffle(Arrays.asList(items), random);
            Lists.overwrite((List<Object>) list, items);
            return;
        }
        for (int count = list.size(); count > 1; count--) swap(list, count - 1, random.nextInt(count));
    }

    public static <T> void fill(List<? super T> list, T item) {
        for (int i = 0, size = list.size(); i < size; i++) list.set(i, item);
    }

    public static <T> void copy(List<? super T> to, List<? extends T> from) {
        int size = from.size();
        if (size > to.size()) throw new IndexOutOfBoundsException("Source does not fit in dest");
        for (int i = 0; i < size; i++) to.set(i, from.get(i));
    }

    public static void rotate(List<?> list, int distance) {
        Object[] before = list.toArray();
        int size = before.length;
        int shift = size == 0 ? 0 : Math.floorMod(distance, size);
        if (shift == 0) return;
        for (int i = 0; i < size; i++) ((List<Object>) list).set((i + shift) % size, before[i]);
    }

    public static <T> boolean replaceAll(List<T> list, T old, T replacement) {
        boolean changed = false;
        for (int i = 0, size = list.size(); i < size; i++) {
            if (old == null ? list.get(i) != null : !old.equals(list.get(i))) continue;
            list.set(i, replacement);
            changed = true;
        }
        return changed;
    }

    public static int indexOfSubList(List<?> list, List<?> part) {
        for (int start = 0, last = list.size() - part.size(); start <= last; start++) {
            if (occursAt(list, part, start)) return start;
        }
        return -1;
    }

    public static int lastIndexOfSubList(List<?> list, List<?> part) {
        for (int start = list.size() - part.size(); start >= 0; start--) {
            if (occursAt(list, part, start)) return start;
        }
        return -1;
    }

    private static boolean occursAt(List<?> list, List<?> part, int start) {
        for (int i = 0; i < part.size(); i++) {
            Object wanted = part.get(i);
            if (wanted == null ? list.get(start + i) != null : !wanted.equals(list.get(start + i))) return false;
        }
        return true;
    }

    @SafeVarargs
    public static <T> boolean addAll(Collection<? super T> all, T... items) {
        boolean changed = false;
        for (T item : items) changed |= all.add(item);
        return changed;
    }

    public static <T> Comparator<T> reverseOrder() { return (Comparator<T>) Orderings.descending(); }
    public static <T> Comparator<T> reverseOrder(Comparator<T> order) { return Orderings.reversed(order); }

    public static final <T> List<T> emptyList() { return Repeated.emptyList(); }
    public static final <T> Set<T> emptySet() { return Repeated.emptySet(); }
    public static final <K, V> Map<K, V> emptyMap() { return Repeated.emptyMap(); }
    public static <T> Iterator<T> emptyIterator() { return Repeated.<T>emptyList().iterator(); }
    public static <T> List<T> singletonList(T item) { return new Repeated.Single<T>(item); }
    public static <T> Set<T> singleton(T item) { return new Repeated.SmallSet<T>(new Object[] {item}); }

    public static <K, V> Map<K, V> singletonMap(K key, V value) {
        return new Repeated.SmallMap<K, V>(new Object[] {new AbstractMap.SimpleImmutableEntry<K, V>(key, value)});
    }

    public static <T> List<T> nCopies(int count, T item) {
        if (count < 0) throw new IllegalArgumentException("List length = " + count);
        return new Repeated.Copies<T>(item, count);
    }

    public static <T> List<T> unmodifiableList(List<? extends T> list) {
        return Unmodifiable.OfList.on((List<T>) list);
    }

    public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> all) {
        if (all.getClass() == Unmodifiable.OfCollection.class) return (Collection<T>) all;
        return new Unmodifiable.OfCollection<T>(all);
    }

    public static <T> Set<T> unmodifiableSet(Set<? extends T> set) {
        return set.getClass() == Unmodifiable.OfSet.class ? (Set<T>) set : new Unmodifiable.OfSet<T>(set);
    }

    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) {
        return map.getClass() == Unmodifiable.OfMap.class ? (Map<K, V>) map : new Unmodifiable.OfMap<K, V>(map);
    }

    public static <T> Enumeration<T> enumeration(Collection<T> all) {
        Iterator<T> cursor = all.iterator();
        return new Enumeration<T>() {
            public boolean hasMoreElements() { return cursor.hasNext(); }
            public T nextElement() { return cursor.next(); }
        };
    }

    public static <T> ArrayList<T> list(Enumeration<T> items) {
        ArrayList<T> list = new ArrayList<T>();
        while (items.hasMoreElements()) list.add(items.nextElement());
        return list;
    }
}
