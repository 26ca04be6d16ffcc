package java.util;

import howwrong.Order;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Values by key. */
@SuppressWarnings({"unchecked", "varargs"})
public interface Map<K, V> {
    int size();
    boolean isEmpty();
    boolean containsKey(Object key);
    boolean containsValue(Object value);
    V get(Object key);
    V put(K key, V value);
    V remove(Object key);
    void putAll(Map<? extends K, ? extends V> other);
    void clear();
    Set<K> keySet();
    Collection<V> values();
    Set<Map.Entry<K, V>> entrySet();

    /** A key with its value. */
    interface Entry<K, V> {
        K getKey();
        V getValue();
        V setValue(V value);

        static <K extends Comparable<? super K>, V> Comparator<Map.Entry<K, V>> comparingByKey() {
            return (a, b) -> a.getKey().compareTo(b.getKey());
        }

        static <K, V extends Comparable<? super V>> Comparator<Map.Entry<K, V>> comparingByValue() {
            return (a, b) -> a.getValue().compareTo(b.getValue());
        }

        static <K, V> Comparator<Map.Entry<K, V>> comparingByKey(Comparator<? super K> order) {
            Objects.requireNonNull(order);
            return (a, b) -> order.compare(a.getKey(), b.getKey());
        }

        static <K, V> Comparator<Map.Entry<K, V>> comparingByValue(Comparator<? super V> order) {
            Objects.requireNonNull(order);
            return (a, b) -> order.compare(a.getValue(), b.getValue());
        }
    }

    default V getOrDefault(Object key, V fallback) {
        V found = get(key);
        return found == null && !containsKey(key) ? fallback : found;
    }

    default void forEach(BiConsumer<? super K, ? super V> action) {
        Objects.requireNonNull(action);
        for (Map.Entry<K, V> entry : entrySet()) action.accept(entry.getKey(), entry.getValue());
    }

    default void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
        Objects.requireNonNull(change);
        for (Map.Entry<K, V> entry : entrySet()) entry.setValue(change.apply(entry.getKey(), entry.getValue()));
    }

    default V putIfAbsent(K key, V value) {
        V found = get(key);
        return found == null ? put(key, value) : found;
    }

    default boolean remove(Object key, Object value) {
        if (!Maps.holds(this, key, value)) return false;
        remove(key);
        return true;
    }

    default boolean replace(K key, V expected, V value) {
        if (!Maps.holds(this, key, expected)) return false;
        put(key, value);
        return true;
    }

    default V replace(K key, V value) { return get(key) == null && !containsKey(key) ? null : put(key, value); }

    default V computeIfAbsent(K key, Function<? super K, ? extends V> make) {
        Objects.requireNonNull(make);
        V found = get(key);
        if (found != null) return found;
        V made = make.apply(key);
        if (made != null) put(key, made);
        return made;
    }

    default V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        Objects.requireNonNull(change);
        V found = get(key);
        return found == null ? null : Maps.putOrRemove(this, key, change.apply(key, found));
    }

    default V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
        Objects.requireNonNull(change);
        V found = get(key);
        V made = change.apply(key, found);
        return made == null && found == null && !containsKey(key) ? null : Maps.putOrRemove(this, key, made);
    }

    default V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> join) {
        if (join == null || value == null) throw new NullPointerException();
        V found = get(key);
        if (found != null) value = join.apply(found, value);
        return Maps.putOrRemove(this, key, value);
    }

    static <K, V> Map<K, V> of() { return FixedMap.holding(); }
    static <K, V> Map<K, V> of(K a, V av) { return FixedMap.holding(a, av); }
    static <K, V> Map<K, V> of(K a, V av, K b, V bv) { return FixedMap.holding(a, av, b, bv); }
    static <K, V> Map<K, V> of(K a, V av, K b, V bv, K c, V cv) { return FixedMap.holding(a, av, b, bv, c, cv); }

    static <K, V> Map<K, V> of(K a, V av, K b, V bv, K c, V cv, K d, V dv) {
        return FixedMap.holding(a, av, b, bv, c, cv, d, dv);
    }

    static <K, V> Map<K, V> of(K a, V av, K b, V bv, K c, V cv, K d, V dv, K e, V ev) {
        return FixedMap.holding(a, av, b, bv, c, cv, d, dv, e, ev);
    }

    static <K, V> Map<K, V> of(K a, V av, K b, V bv, K c, V cv, K d, V dv, K e, V ev, K f, V fv) {
        return FixedMap.holding(a, av, b, bv, c, cv, d, dv, e, ev, f, fv);
    }

    static <K, V> Map<K, V> of(K a, V av, K b, V bv, K c, V cv, K d, V dv, K e, V ev, K f, V fv, K g, V gv) {
        return FixedMap.holding(a, av, b, bv, c, cv, d, dv, e, ev, f, fv, g, gv);
    }

    static <K, V> Map<K, V> of(K a, V av, K b, V bv, K c, V cv, K d, V dv, K e, V ev, K f, V fv, K g, V gv, K h, V hv) {
        return FixedMap.holding(a, av, b, bv, c, cv, d, dv, e, ev, f, fv, g, gv, h, hv);
    }

    static <K, V> Map<K, V> of(K a, V av, K b, V bv, K c, V cv, K d, V dv, K e, V ev, K f, V fv, K g, V gv, K h, V hv,
            K i, V iv) {
        return FixedMap.holding(a, av, b, bv, c, cv, d, dv, e, ev, f, fv, g, gv, h, hv, i, iv);
    }

    static <K, V> Map<K, V> of(K a, V av, K b, V bv, K c, V cv, K d, V dv, K e, V ev, K f, V fv, K g, V gv, K h, V hv,
            K i, V iv, K j, V jv) {
        return FixedMap.holding(a, av, b, bv, c, cv, d, dv, e, ev, f, fv, g, gv, h, hv, i, iv, j, jv);
    }

    @SafeVarargs
    static <K, V> Map<K, V> ofEntries(Map.Entry<? extends K, ? extends V>... entries) {
        return FixedMap.ofEntries(entries);
    }

    static <K, V> Map.Entry<K, V> entry(K key, V value) {
        if (key == null || value == null) throw new NullPointerException();
        return new FixedMap.Pair<K, V>(key, value);
    }

    static <K, V> Map<K, V> copyOf(Map<? extends K, ? extends V> other) {
        return other instanceof FixedMap ? (Map<K, V>) other : FixedMap.ofEntries(Order.anyArray(other.entrySet()));
    }
}
