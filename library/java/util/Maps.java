package java.util;

/** What the maps and their entries share. */
final class Maps {
    private Maps() {}

    static boolean holds(Map<?, ?> map, Object key, Object value) {
        Object found = map.get(key);
        return Objects.equals(found, value) && (found != null || map.containsKey(key));
    }

    static <K, V> V putOrRemove(Map<K, V> map, K key, V value) {
        if (value == null) map.remove(key);
        else map.put(key, value);
        return value;
    }

    static boolean isEntry(Object key, Object value, Object other) {
        if (!(other instanceof Map.Entry)) return false;
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) other;
        return Objects.equals(key, entry.getKey()) && Objects.equals(value, entry.getValue());
    }
}
