package howwrong;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** Turns a result into strings, boxes and arrays, which the executors can read and compare by content. */
public final class Results {
    private Results() {}

    /** The members of a set. */
    static final class Members {
        Object[] items;
    }

    /** A map's keys and values, by turns. */
    static final class Entries {
        Object[] items;
    }

    /** Converts one level. The executors ask again for each item that they cannot read. Other objects stay. */
    public static Object plain(Object value) {
        if (value == null || Host.length(value) >= 0 || isBox(value)) return value;
        if (value instanceof CharSequence || value instanceof BigInteger || value instanceof BigDecimal) {
            return value.toString();
        }
        if (value instanceof Set<?> set) {
            Members members = new Members();
            members.items = Order.anyArray(set);
            return members;
        }
        if (value instanceof Collection<?> items) return items.toArray();
        if (value instanceof Map<?, ?> map) return entries(map);
        return value;
    }

    private static boolean isBox(Object value) {
        return value instanceof Integer || value instanceof Boolean || value instanceof Character || value instanceof Long
                || value instanceof Double || value instanceof Float || value instanceof Short || value instanceof Byte;
    }

    private static Entries entries(Map<?, ?> map) {
        Entries entries = new Entries();
        entries.items = new Object[2 * map.size()];
        int next = 0;
        for (Object item : Order.anyArray(map.entrySet())) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) item;
            entries.items[next++] = entry.getKey();
            entries.items[next++] = entry.getValue();
        }
        return entries;
    }

    /** For showing to a student. */
    public static String message(Throwable thrown) {
        return thrown.getMessage();
    }
}
