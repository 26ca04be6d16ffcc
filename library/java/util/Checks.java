package java.util;

import howwrong.Host;

/** The exceptions that collections throw, with the JDK's messages. */
final class Checks {
    /** Added to a change count where the JDK might or might not notice the change. */
    static final int UNSURE = 1 << 26;

    private Checks() {}

    /** For a change count that has moved by {@code difference} during an iteration. */
    static RuntimeException changed(int difference) {
        if (difference % UNSURE == 0) throw changeNotModelled();
        return new ConcurrentModificationException();
    }

    static Error changeNotModelled() { return Host.unsupported("this change to a collection that is being iterated"); }

    static RuntimeException outOfBounds(int index, int length) {
        return new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    static RuntimeException badPosition(int index, int size) {
        return new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
    }

    /** The index of a list's first or last item. */
    static int endOf(List<?> list, boolean isLast) {
        if (list.isEmpty()) throw new NoSuchElementException();
        return isLast ? list.size() - 1 : 0;
    }

    static void arrayRange(int length, int from, int to) {
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        if (from < 0) throw new ArrayIndexOutOfBoundsException(from);
        if (to > length) throw new ArrayIndexOutOfBoundsException(to);
    }

    static void listRange(int size, int from, int to) {
        if (from < 0) throw new IndexOutOfBoundsException("fromIndex = " + from);
        if (to > size) throw new IndexOutOfBoundsException("toIndex = " + to);
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    }

    /** Whether a JVM has room for a large capacity depends on its settings. */
    static void capacity(int capacity) {
        if (capacity > 1 << 22) throw Host.unsupported("a collection with an initial capacity of millions");
    }
}
