package java.util;

import howwrong.Host;
import java.util.function.Predicate;

/** Work on rows of objects that the collections share. */
@SuppressWarnings("unchecked")
final class Lists {
    private Lists() {}

    /** A copy whose class is {@code Object[]}, whatever that of {@code items}. */
    static Object[] copy(Object[] items, int from, int count) {
        Object[] copy = new Object[count];
        Host.copy(items, from, copy, 0, count);
        return copy;
    }

    static Object[] drain(Iterator<?> cursor) {
        ArrayList<Object> all = new ArrayList<Object>();
        while (cursor.hasNext()) all.add(cursor.next());
        return all.toArray();
    }

    /** As {@code Collection.toArray(T[])}. */
    static <T> T[] into(Object[] items, T[] target) {
        if (target.length < items.length) target = (T[]) Host.slice(target, 0, items.length);
        for (int i = 0; i < items.length; i++) target[i] = (T) items[i];
        if (target.length > items.length) target[items.length] = null;
        return target;
    }

    static int indexOf(Object item, Object[] items, int from, int to) {
        for (int i = from; i < to; i++) {
            if (item == null ? items[i] == null : item.equals(items[i])) return i;
        }
        return -1;
    }

    static int lastIndexOf(Object item, Object[] items, int from, int to) {
        for (int i = to - 1; i >= from; i--) {
            if (item == null ? items[i] == null : item.equals(items[i])) return i;
        }
        return -1;
    }

    static <E> void overwrite(List<E> list, Object[] items) {
        ListIterator<E> cursor = list.listIterator();
        for (Object item : items) {
            cursor.next();
            cursor.set((E) item);
        }
    }

    /** The items that fail {@code test}. */
    static <E> Object[] without(Predicate<? super E> test, Object[] items, int count) {
        Objects.requireNonNull(test);
        Object[] kept = new Object[count];
        int size = 0;
        for (int i = 0; i < count; i++) {
            Object item = items[i];
            if (!test.test((E) item)) kept[size++] = item;
        }
        return (Object[]) Host.slice(kept, 0, size);
    }

    /** The items' texts with commas between. Halving keeps the copying near linear. */
    static String joined(Object[] items, int from, int to) {
        if (from == to) return "";
        if (to - from > 16) {
            int middle = (from + to) >>> 1;
            return joined(items, from, middle) + ", " + joined(items, middle, to);
        }
        String text = "" + items[from];
        for (int i = from + 1; i < to; i++) text = text + ", " + items[i];
        return text;
    }

    static String bracketed(Object[] items) { return "[" + joined(items, 0, items.length) + "]"; }
}
