package java.util;

import howwrong.Host;

/** Sorts objects. It asks the comparator what the JDK would, since students' comparators are often inconsistent. */
@SuppressWarnings("unchecked")
final class ObjectSort {
    /** From this length on, runs are merged. */
    static final int LONG = 32;

    private ObjectSort() {}

    /** A null {@code comparator} is the natural order. */
    static void sort(Object[] items, int from, int to, Comparator<?> comparator) {
        if (to - from < 2 || NumberSort.sortIntegers(items, from, to, comparator)) return;
        Comparator<Object> order = (Comparator<Object>) comparator;
        if (to - from < LONG) insertRest(items, from, straightenRun(items, from, to, order), to, order);
        else new RunMerger(items, order).sort(from, to);
    }

    /** Finds the end of the run that starts at {@code from}, and reverses the run if it is strictly falling. */
    static int straightenRun(Object[] items, int from, int to, Comparator<Object> order) {
        boolean falling = false;
        int end = from + 1;
        for (; end < to; end++) {
            Object item = items[end];
            Object before = items[end - 1];
            int sign = order == null ? ((Comparable<Object>) item).compareTo(before) : order.compare(item, before);
            if (end == from + 1) falling = sign < 0;
            else if (sign < 0 != falling) break;
        }
        if (falling) reverse(items, from, end);
        return end;
    }

    static void reverse(Object[] items, int from, int to) {
        for (to--; from < to; from++, to--) {
            Object item = items[from];
            items[from] = items[to];
            items[to] = item;
        }
    }

    /** Inserts each item from {@code sorted} on among those before it, by bisection. */
    static void insertRest(Object[] items, int from, int sorted, int to, Comparator<Object> order) {
        for (; sorted < to; sorted++) {
            Object item = items[sorted];
            int place = from;
            int limit = sorted;
            do {
                int probe = (place + limit) >>> 1;
                Object other = items[probe];
                int sign = order == null ? ((Comparable<Object>) item).compareTo(other) : order.compare(item, other);
                if (sign < 0) limit = probe;
                else place = probe + 1;
            } while (place < limit);
            Host.copy(items, place, items, place + 1, sorted - place);
            items[place] = item;
        }
    }
}
