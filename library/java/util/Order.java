package java.util;

import howwrong.Host;

/**
 * Guards orders that differ between JVMs, or that are not modelled. A container in such an order refuses to be
 * iterated, except by an operation whose result is the same in any order.
 */
final class Order {
    private static boolean waived;

    /** Whether the latest {@link #any} gave its items in an order that the JVM might not. */
    static boolean wasUnknown;

    private Order() {}

    /** Called by a container before it shows {@code size} items in an unknown order. */
    static void unknown(int size, String what) {
        if (size < 2) return;
        if (!waived) throw Host.unsupported(what);
        wasUnknown = true;
    }

    static <E> Iterator<E> any(Collection<E> items) {
        wasUnknown = false;
        waived = true;
        try {
            return items.iterator();
        } finally {
            waived = false;
        }
    }

    static Object[] anyArray(Collection<?> items) { return Lists.drain(any(items)); }

    /** Text that may be printed for debugging, but not looked at. */
    static String unknownText() { return new Object().toString(); }
}
