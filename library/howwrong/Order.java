package howwrong;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;

/**
 * Guards orders that differ between JVMs, or that are not modelled. A container in such an order refuses to be
 * iterated, except by an operation whose result is the same in any order.
 */
public final class Order {
    /** Why a table that hides its hashes has no order. */
    public static final String HIDDEN = "the order of keys that stand for many";

    private static boolean waived;

    /** Whether the latest {@link #any} gave its items in an order that the JVM might not. */
    public static boolean wasUnknown;

    private Order() {}

    /** Called by a container before it shows {@code size} items in an unknown order. */
    public static void unknown(int size, String what) {
        if (size < 2) return;
        if (!waived) throw Host.unsupported(what);
        wasUnknown = true;
    }

    /** Called instead by a table that hides its hashes. Whether the order may make a difference to whoever asks. */
    public static boolean mayMatter(int size) {
        if (size < 2) return false;
        wasUnknown |= waived;
        return !waived && !Classes.isOrderIrrelevant();
    }

    public static <E> Iterator<E> any(Collection<E> items) {
        wasUnknown = false;
        waived = true;
        try {
            return items.iterator();
        } finally {
            waived = false;
        }
    }

    public static Object[] anyArray(Collection<?> items) {
        ArrayList<Object> all = new ArrayList<Object>();
        for (Iterator<?> cursor = any(items); cursor.hasNext(); ) all.add(cursor.next());
        return all.toArray();
    }

    /** For items that are put in their natural order after arriving in an unknown one, which ties would show. */
    public static void checkSortsAlike(Object item) {
        if (IdentityHash.isPlainValue(item) || item instanceof Enum) return;
        throw Host.unsupported("sorting objects that come in an unknown order");
    }
}
