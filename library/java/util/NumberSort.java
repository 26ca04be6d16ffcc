package java.util;

import howwrong.Host;

/**
 * Sorts primitives. A short range goes through a fixed network of exchanges, which has no branch on the values and so
 * stays one expression in a symbolic run. Longer ones are sorted as {@code long} keys.
 */
final class NumberSort {
    private static final int SHORT = 24;

    private NumberSort() {}

    static void sort(int[] a, int from, int to) {
        if (to - from > SHORT) {
            sortByKeys(a, from, to);
            return;
        }
        for (int next = from + 1; next < to; next++) {
            int carried = a[next];
            for (int i = from; i < next; i++) {
                int item = a[i];
                a[i] = Math.min(item, carried);
                carried = Math.max(item, carried);
            }
            a[next] = carried;
        }
    }

    static void sort(long[] a, int from, int to) {
        if (to - from > SHORT) {
            shellSort(a, from, to);
            return;
        }
        for (int next = from + 1; next < to; next++) {
            long carried = a[next];
            for (int i = from; i < next; i++) {
                long item = a[i];
                a[i] = Math.min(item, carried);
                carried = Math.max(item, carried);
            }
            a[next] = carried;
        }
    }

    static void sort(char[] a, int from, int to) {
        if (to - from > SHORT) {
            sortByKeys(a, from, to);
            return;
        }
        for (int next = from + 1; next < to; next++) {
            char carried = a[next];
            for (int i = from; i < next; i++) {
                char item = a[i];
                a[i] = (char) Math.min(item, carried);
                carried = (char) Math.max(item, carried);
            }
            a[next] = carried;
        }
    }

    static void sort(double[] a, int from, int to) {
        if (to - from > SHORT || hasNaN(a, from, to)) {
            sortByKeys(a, from, to);
            return;
        }
        for (int next = from + 1; next < to; next++) {
            double carried = a[next];
            for (int i = from; i < next; i++) {
                double item = a[i];
                a[i] = Math.min(item, carried);
                carried = Math.max(item, carried);
            }
            a[next] = carried;
        }
    }

    static void sort(float[] a, int from, int to) { sortByKeys(a, from, to); }
    static void sort(byte[] a, int from, int to) { sortByKeys(a, from, to); }
    static void sort(short[] a, int from, int to) { sortByKeys(a, from, to); }

    /** Sorts a few {@code Integer}s by their values and boxes them again, if nothing can tell that from moving them. */
    static boolean sortIntegers(Object[] items, int from, int to, Comparator<?> order) {
        boolean descends = order instanceof Orderings.Descending;
        if (to - from > SHORT || !(order == null || descends || order instanceof Orderings.Ascending)) return false;
        for (int i = from; i < to; i++) {
            if (!(items[i] instanceof Integer)) return false;
            if (Host.comparesReferences() && items[i] != Integer.valueOf((Integer) items[i])) return false;
        }
        int[] values = new int[to - from];
        for (int i = 0; i < values.length; i++) values[i] = (Integer) items[from + i];
        sort(values, 0, values.length);
        for (int i = 0; i < values.length; i++) items[descends ? to - 1 - i : from + i] = values[i];
        return true;
    }

    private static boolean hasNaN(double[] a, int from, int to) {
        boolean found = false;
        for (int i = from; i < to; i++) found |= a[i] != a[i];
        return found;
    }

    private static void shellSort(long[] a, int from, int to) {
        for (int gap = to - from; gap > 1; ) {
            gap = gap < 5 ? 1 : gap / 3 | 1;
            int first = from + gap;
            for (int next = first; next < to; next++) {
                long item = a[next];
                int place = next;
                for (; place >= first && a[place - gap] > item; place -= gap) a[place] = a[place - gap];
                a[place] = item;
            }
        }
    }

    private static void sortByKeys(Object array, int from, int to) {
        long[] keys = new long[to - from];
        for (int i = 0; i < keys.length; i++) keys[i] = keyAt(array, from + i);
        sort(keys, 0, keys.length);
        for (int i = 0; i < keys.length; i++) store(array, from + i, keys[i]);
    }

    private static long keyAt(Object array, int index) {
        if (array instanceof int[]) return ((int[]) array)[index];
        if (array instanceof char[]) return ((char[]) array)[index];
        if (array instanceof byte[]) return ((byte[]) array)[index];
        if (array instanceof short[]) return ((short[]) array)[index];
        double value = array instanceof double[] ? ((double[]) array)[index] : ((float[]) array)[index];
        return flipNegative(Double.doubleToLongBits(value));
    }

    private static void store(Object array, int index, long key) {
        if (array instanceof int[]) ((int[]) array)[index] = (int) key;
        else if (array instanceof char[]) ((char[]) array)[index] = (char) key;
        else if (array instanceof byte[]) ((byte[]) array)[index] = (byte) key;
        else if (array instanceof short[]) ((short[]) array)[index] = (short) key;
        else if (array instanceof double[]) ((double[]) array)[index] = Double.longBitsToDouble(flipNegative(key));
        else ((float[]) array)[index] = (float) Double.longBitsToDouble(flipNegative(key));
    }

    /** Makes the bits of doubles order as the doubles do. It is its own inverse. */
    private static long flipNegative(long bits) { return bits ^ (bits >> 63 >>> 1); }
}
