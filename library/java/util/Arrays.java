package java.util;

import howwrong.Host;
import howwrong.stream.IntSources;
import howwrong.stream.Sources;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Sorting, searching, copying and printing arrays. Nearly every program loads this, so rarer work is elsewhere. */
@SuppressWarnings({"unchecked", "varargs"})
public class Arrays {
    private Arrays() {}

    public static void sort(int[] a) { NumberSort.sort(a, 0, a.length); }
    public static void sort(long[] a) { NumberSort.sort(a, 0, a.length); }
    public static void sort(double[] a) { NumberSort.sort(a, 0, a.length); }
    public static void sort(char[] a) { NumberSort.sort(a, 0, a.length); }
    public static void sort(float[] a) { NumberSort.sort(a, 0, a.length); }
    public static void sort(byte[] a) { NumberSort.sort(a, 0, a.length); }
    public static void sort(short[] a) { NumberSort.sort(a, 0, a.length); }
    public static void sort(Object[] a) { ObjectSort.sort(a, 0, a.length, null); }
    public static <T> void sort(T[] a, Comparator<? super T> order) { ObjectSort.sort(a, 0, a.length, order); }

    public static void parallelSort(int[] a) { sort(a); }
    public static void parallelSort(long[] a) { sort(a); }
    public static void parallelSort(double[] a) { sort(a); }
    public static void parallelSort(char[] a) { sort(a); }

    public static void sort(int[] a, int from, int to) { NumberSort.sort(a, from, end(a.length, from, to)); }
    public static void sort(long[] a, int from, int to) { NumberSort.sort(a, from, end(a.length, from, to)); }
    public static void sort(double[] a, int from, int to) { NumberSort.sort(a, from, end(a.length, from, to)); }
    public static void sort(char[] a, int from, int to) { NumberSort.sort(a, from, end(a.length, from, to)); }
    public static void sort(float[] a, int from, int to) { NumberSort.sort(a, from, end(a.length, from, to)); }
    public static void sort(byte[] a, int from, int to) { NumberSort.sort(a, from, end(a.length, from, to)); }
    public static void sort(short[] a, int from, int to) { NumberSort.sort(a, from, end(a.length, from, to)); }

    public static void sort(Object[] a, int from, int to) { ObjectSort.sort(a, from, end(a.length, from, to), null); }

    public static <T> void sort(T[] a, int from, int to, Comparator<? super T> order) {
        ObjectSort.sort(a, from, end(a.length, from, to), order);
    }

    /** Checks a range, and returns its end. */
    private static int end(int length, int from, int to) {
        Checks.arrayRange(length, from, to);
        return to;
    }

    public static int binarySearch(int[] a, int key) { return binarySearch(a, 0, a.length, key); }
    public static int binarySearch(long[] a, long key) { return binarySearch(a, 0, a.length, key); }
    public static int binarySearch(double[] a, double key) { return binarySearch(a, 0, a.length, key); }
    public static int binarySearch(char[] a, char key) { return binarySearch(a, 0, a.length, key); }
    public static int binarySearch(float[] a, float key) { return binarySearch(a, 0, a.length, key); }
    public static int binarySearch(byte[] a, byte key) { return binarySearch(a, 0, a.length, key); }
    public static int binarySearch(short[] a, short key) { return binarySearch(a, 0, a.length, key); }
    public static int binarySearch(Object[] a, Object key) { return binarySearch(a, 0, a.length, key); }

    public static <T> int binarySearch(T[] a, T key, Comparator<? super T> order) {
        return binarySearch(a, 0, a.length, key, order);
    }

    public static int binarySearch(int[] a, int from, int to, int key) {
        for (int last = end(a.length, from, to) - 1; from <= last; ) {
            int probe = (from + last) >>> 1;
            if (a[probe] == key) return probe;
            if (a[probe] < key) from = probe + 1;
            else last = probe - 1;
        }
        return ~from;
    }

    public static int binarySearch(long[] a, int from, int to, long key) {
        return bisect(a, from, end(a.length, from, to), key, null);
    }

    public static int binarySearch(double[] a, int from, int to, double key) {
        return bisect(a, from, end(a.length, from, to), key, null);
    }

    public static int binarySearch(char[] a, int from, int to, char key) {
        return bisect(a, from, end(a.length, from, to), key, null);
    }

    public static int binarySearch(float[] a, int from, int to, float key) {
        return bisect(a, from, end(a.length, from, to), key, null);
    }

    public static int binarySearch(byte[] a, int from, int to, byte key) {
        return bisect(a, from, end(a.length, from, to), key, null);
    }

    public static int binarySearch(short[] a, int from, int to, short key) {
        return bisect(a, from, end(a.length, from, to), key, null);
    }

    public static int binarySearch(Object[] a, int from, int to, Object key) {
        return bisect(a, from, end(a.length, from, to), key, null);
    }

    public static <T> int binarySearch(T[] a, int from, int to, T key, Comparator<? super T> order) {
        return bisect(a, from, end(a.length, from, to), key, (Comparator<Object>) order);
    }

    private static int bisect(Object array, int from, int to, Object key, Comparator<Object> order) {
        for (int last = to - 1; from <= last; ) {
            int probe = (from + last) >>> 1;
            Object item = DeepArrays.boxedAt(array, probe);
            int sign = order == null ? ((Comparable<Object>) item).compareTo(key) : order.compare(item, key);
            if (sign == 0) return probe;
            if (sign < 0) from = probe + 1;
            else last = probe - 1;
        }
        return ~from;
    }

    public static void fill(int[] a, int item) { for (int i = 0; i < a.length; i++) a[i] = item; }
    public static void fill(long[] a, long item) { for (int i = 0; i < a.length; i++) a[i] = item; }
    public static void fill(double[] a, double item) { for (int i = 0; i < a.length; i++) a[i] = item; }
    public static void fill(char[] a, char item) { for (int i = 0; i < a.length; i++) a[i] = item; }
    public static void fill(boolean[] a, boolean item) { for (int i = 0; i < a.length; i++) a[i] = item; }
    public static void fill(float[] a, float item) { for (int i = 0; i < a.length; i++) a[i] = item; }
    public static void fill(byte[] a, byte item) { for (int i = 0; i < a.length; i++) a[i] = item; }
    public static void fill(short[] a, short item) { for (int i = 0; i < a.length; i++) a[i] = item; }
    public static void fill(Object[] a, Object item) { for (int i = 0; i < a.length; i++) a[i] = item; }

    public static void fill(int[] a, int from, int to, int item) {
        for (end(a.length, from, to); from < to; from++) a[from] = item;
    }

    public static void fill(long[] a, int from, int to, long item) {
        for (end(a.length, from, to); from < to; from++) a[from] = item;
    }

    public static void fill(double[] a, int from, int to, double item) {
        for (end(a.length, from, to); from < to; from++) a[from] = item;
    }

    public static void fill(char[] a, int from, int to, char item) {
        for (end(a.length, from, to); from < to; from++) a[from] = item;
    }

    public static void fill(boolean[] a, int from, int to, boolean item) {
        for (end(a.length, from, to); from < to; from++) a[from] = item;
    }

    public static void fill(float[] a, int from, int to, float item) {
        for (end(a.length, from, to); from < to; from++) a[from] = item;
    }

    public static void fill(byte[] a, int from, int to, byte item) {
        for (end(a.length, from, to); from < to; from++) a[from] = item;
    }

    public static void fill(short[] a, int from, int to, short item) {
        for (end(a.length, from, to); from < to; from++) a[from] = item;
    }

    public static void fill(Object[] a, int from, int to, Object item) {
        for (end(a.length, from, to); from < to; from++) a[from] = item;
    }

    public static int[] copyOf(int[] a, int length) { return (int[]) resized(a, length); }
    public static long[] copyOf(long[] a, int length) { return (long[]) resized(a, length); }
    public static double[] copyOf(double[] a, int length) { return (double[]) resized(a, length); }
    public static char[] copyOf(char[] a, int length) { return (char[]) resized(a, length); }
    public static boolean[] copyOf(boolean[] a, int length) { return (boolean[]) resized(a, length); }
    public static float[] copyOf(float[] a, int length) { return (float[]) resized(a, length); }
    public static byte[] copyOf(byte[] a, int length) { return (byte[]) resized(a, length); }
    public static short[] copyOf(short[] a, int length) { return (short[]) resized(a, length); }
    public static <T> T[] copyOf(T[] a, int length) { return (T[]) resized(a, length); }

    public static int[] copyOfRange(int[] a, int from, int to) { return (int[]) range(a, from, to); }
    public static long[] copyOfRange(long[] a, int from, int to) { return (long[]) range(a, from, to); }
    public static double[] copyOfRange(double[] a, int from, int to) { return (double[]) range(a, from, to); }
    public static char[] copyOfRange(char[] a, int from, int to) { return (char[]) range(a, from, to); }
    public static boolean[] copyOfRange(boolean[] a, int from, int to) { return (boolean[]) range(a, from, to); }
    public static float[] copyOfRange(float[] a, int from, int to) { return (float[]) range(a, from, to); }
    public static byte[] copyOfRange(byte[] a, int from, int to) { return (byte[]) range(a, from, to); }
    public static short[] copyOfRange(short[] a, int from, int to) { return (short[]) range(a, from, to); }

    public static <T> T[] copyOfRange(T[] a, int from, int to) {
        if (a == null) a.getClass();
        return (T[]) range(a, from, to);
    }

    private static Object resized(Object array, int length) {
        if (array == null && length < 0) throw Host.unsupported("copying null to a negative length");
        if (length < 0) throw new NegativeArraySizeException("" + length);
        if (array == null) array.getClass();
        return Host.slice(array, 0, length);
    }

    private static Object range(Object array, int from, int to) {
        if (array == null && from == 0) array.getClass();
        if (to - from < 0) throw new IllegalArgumentException(from + " > " + to);
        if (array == null) array.getClass();
        int length = Host.length(array);
        if (from < 0 || from > length) {
            // Throws, with the message that the JDK's own copy gives.
            System.arraycopy(array, from, Host.slice(array, 0, to - from), 0, Math.min(length - from, to - from));
        }
        return Host.slice(array, from, to - from);
    }

    public static boolean equals(int[] a, int[] b) { return same(a, b); }
    public static boolean equals(long[] a, long[] b) { return same(a, b); }
    public static boolean equals(char[] a, char[] b) { return same(a, b); }
    public static boolean equals(boolean[] a, boolean[] b) { return same(a, b); }
    public static boolean equals(byte[] a, byte[] b) { return same(a, b); }
    public static boolean equals(short[] a, short[] b) { return same(a, b); }
    public static boolean equals(double[] a, double[] b) { return equalBoxed(a, b); }
    public static boolean equals(float[] a, float[] b) { return equalBoxed(a, b); }
    public static boolean equals(Object[] a, Object[] b) { return equalBoxed(a, b); }
    public static boolean deepEquals(Object[] a, Object[] b) { return DeepArrays.equal(a, b); }

    private static boolean same(Object a, Object b) { return a == null || b == null ? a == b : Host.sameItems(a, b); }

    private static boolean equalBoxed(Object a, Object b) {
        if (a == b || a == null || b == null) return a == b;
        int length = Host.length(a);
        return length == Host.length(b) && DeepArrays.mismatch(a, 0, length, b, 0, length) < 0;
    }

    public static boolean equals(int[] a, int aFrom, int aTo, int[] b, int bFrom, int bTo) {
        return DeepArrays.mismatch(a, aFrom, end(a.length, aFrom, aTo), b, bFrom, end(b.length, bFrom, bTo)) < 0;
    }

    public static boolean equals(char[] a, int aFrom, int aTo, char[] b, int bFrom, int bTo) {
        return DeepArrays.mismatch(a, aFrom, end(a.length, aFrom, aTo), b, bFrom, end(b.length, bFrom, bTo)) < 0;
    }

    public static int mismatch(int[] a, int[] b) { return DeepArrays.mismatch(a, 0, a.length, b, 0, b.length); }
    public static int mismatch(char[] a, char[] b) { return DeepArrays.mismatch(a, 0, a.length, b, 0, b.length); }

    public static int compare(int[] a, int[] b) { return DeepArrays.compare(a, b); }
    public static int compare(long[] a, long[] b) { return DeepArrays.compare(a, b); }
    public static int compare(double[] a, double[] b) { return DeepArrays.compare(a, b); }
    public static int compare(char[] a, char[] b) { return DeepArrays.compare(a, b); }

    public static int hashCode(int[] a) { return DeepArrays.hash(a); }
    public static int hashCode(long[] a) { return DeepArrays.hash(a); }
    public static int hashCode(double[] a) { return DeepArrays.hash(a); }
    public static int hashCode(char[] a) { return DeepArrays.hash(a); }
    public static int hashCode(boolean[] a) { return DeepArrays.hash(a); }
    public static int hashCode(float[] a) { return DeepArrays.hash(a); }
    public static int hashCode(byte[] a) { return DeepArrays.hash(a); }
    public static int hashCode(short[] a) { return DeepArrays.hash(a); }

    public static int deepHashCode(Object[] a) { return DeepArrays.hash(a); }

    public static int hashCode(Object[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (Object item : a) hash = 31 * hash + (item == null ? 0 : item.hashCode());
        return hash;
    }

    public static String toString(int[] a) {
        if (a == null || a.length == 0 || a.length > 32) return DeepArrays.flatText(a);
        String text = "[" + a[0];
        for (int i = 1; i < a.length; i++) text = text + ", " + a[i];
        return text + "]";
    }

    public static String toString(long[] a) { return DeepArrays.flatText(a); }
    public static String toString(double[] a) { return DeepArrays.flatText(a); }
    public static String toString(char[] a) { return DeepArrays.flatText(a); }
    public static String toString(boolean[] a) { return DeepArrays.flatText(a); }
    public static String toString(float[] a) { return DeepArrays.flatText(a); }
    public static String toString(byte[] a) { return DeepArrays.flatText(a); }
    public static String toString(short[] a) { return DeepArrays.flatText(a); }
    public static String toString(Object[] a) { return a == null ? "null" : Lists.bracketed(a); }
    public static String deepToString(Object[] a) { return DeepArrays.flatText(a); }

    public static void setAll(int[] a, IntUnaryOperator make) {
        Objects.requireNonNull(make);
        for (int i = 0; i < a.length; i++) a[i] = make.applyAsInt(i);
    }

    public static void setAll(long[] a, IntToLongFunction make) {
        Objects.requireNonNull(make);
        for (int i = 0; i < a.length; i++) a[i] = make.applyAsLong(i);
    }

    public static void setAll(double[] a, IntToDoubleFunction make) {
        Objects.requireNonNull(make);
        for (int i = 0; i < a.length; i++) a[i] = make.applyAsDouble(i);
    }

    public static <T> void setAll(T[] a, IntFunction<? extends T> make) {
        Objects.requireNonNull(make);
        for (int i = 0; i < a.length; i++) a[i] = make.apply(i);
    }

    @SafeVarargs
    public static <T> List<T> asList(T... a) { return new ArrayView<T>(a); }

    public static <T> Stream<T> stream(T[] a) { return new Sources.OfArray<T>(a, 0, a.length); }
    public static IntStream stream(int[] a) { return new IntSources.OfArray(a, 0, a.length); }
    public static LongStream stream(long[] a) { return stream(a, 0, a.length); }
    public static DoubleStream stream(double[] a) { return stream(a, 0, a.length); }

    public static <T> Stream<T> stream(T[] a, int from, int to) {
        return new Sources.OfArray<T>(a, from, streamEnd(Objects.requireNonNull(a).length, from, to));
    }

    public static IntStream stream(int[] a, int from, int to) {
        return new IntSources.OfArray(a, from, streamEnd(Objects.requireNonNull(a).length, from, to));
    }

    public static LongStream stream(long[] a, int from, int to) { return indexes(a, from, to).mapToLong(i -> a[i]); }

    public static DoubleStream stream(double[] a, int from, int to) {
        return indexes(a, from, to).mapToDouble(i -> a[i]);
    }

    private static IntStream indexes(Object array, int from, int to) {
        return IntStream.range(from, streamEnd(Host.length(Objects.requireNonNull(array)), from, to));
    }

    private static int streamEnd(int length, int from, int to) {
        if (from > to) throw new ArrayIndexOutOfBoundsException("origin(" + from + ") > fence(" + to + ")");
        return end(length, from, to);
    }
}
