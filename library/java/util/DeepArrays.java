package java.util;

import howwrong.Host;

/** Equality, hashing and text that look into nested arrays. */
final class DeepArrays {
    private DeepArrays() {}

    static boolean equal(Object a, Object b) {
        if (a == b) return true;
        if (a == null || b == null) return false;
        if (a instanceof Object[] && b instanceof Object[]) {
            Object[] left = (Object[]) a;
            Object[] right = (Object[]) b;
            if (left.length != right.length) return false;
            for (int i = 0; i < left.length; i++) {
                if (!equal(left[i], right[i])) return false;
            }
            return true;
        }
        if (Host.length(a) < 0) return a.equals(b);
        if (Host.classId(a) != Host.classId(b)) return false;
        if (a instanceof double[]) return Arrays.equals((double[]) a, (double[]) b);
        if (a instanceof float[]) return Arrays.equals((float[]) a, (float[]) b);
        return Host.sameItems(a, b);
    }

    static int hash(Object item) {
        if (item == null) return 0;
        int length = Host.length(item);
        if (length < 0) return item.hashCode();
        int hash = 1;
        for (int i = 0; i < length; i++) hash = 31 * hash + hash(boxedAt(item, i));
        return hash;
    }

    /** {@code open} holds the arrays that are being printed, so that a cycle ends. */
    static String text(Object item, ArrayList<Object> open) {
        if (item == null || Host.length(item) < 0) return "" + item;
        if (open.contains(item)) return "[...]";
        open.add(item);
        Object[] texts = new Object[Host.length(item)];
        for (int i = 0; i < texts.length; i++) texts[i] = text(boxedAt(item, i), open);
        open.remove(open.size() - 1);
        return Lists.bracketed(texts);
    }

    /** As {@code Arrays.toString}, for any primitive array. */
    static String flatText(Object array) { return array == null ? "null" : text(array, new ArrayList<Object>()); }

    static Object boxedAt(Object array, int index) {
        if (array instanceof Object[]) return ((Object[]) array)[index];
        if (array instanceof int[]) return Integer.valueOf(((int[]) array)[index]);
        if (array instanceof char[]) return Character.valueOf(((char[]) array)[index]);
        if (array instanceof double[]) return Double.valueOf(((double[]) array)[index]);
        if (array instanceof boolean[]) return Boolean.valueOf(((boolean[]) array)[index]);
        if (array instanceof long[]) return Long.valueOf(((long[]) array)[index]);
        if (array instanceof byte[]) return Byte.valueOf(((byte[]) array)[index]);
        if (array instanceof short[]) return Short.valueOf(((short[]) array)[index]);
        return Float.valueOf(((float[]) array)[index]);
    }

    /** The first offset at which two ranges differ, or -1. */
    static int mismatch(Object a, int aFrom, int aTo, Object b, int bFrom, int bTo) {
        Checks.arrayRange(Host.length(a), aFrom, aTo);
        Checks.arrayRange(Host.length(b), bFrom, bTo);
        int shared = Math.min(aTo - aFrom, bTo - bFrom);
        for (int i = 0; i < shared; i++) {
            if (!Objects.equals(boxedAt(a, aFrom + i), boxedAt(b, bFrom + i))) return i;
        }
        return aTo - aFrom == bTo - bFrom ? -1 : shared;
    }

    /** As {@code Arrays.compare}, for primitive arrays. */
    @SuppressWarnings("unchecked")
    static int compare(Object a, Object b) {
        if (a == null || b == null) return a == b ? 0 : a == null ? -1 : 1;
        int at = mismatch(a, 0, Host.length(a), b, 0, Host.length(b));
        if (at < 0 || at == Host.length(a) || at == Host.length(b)) return Host.length(a) - Host.length(b);
        return ((Comparable<Object>) boxedAt(a, at)).compareTo(boxedAt(b, at));
    }
}
