package java.util;

import java.util.function.BiFunction;
import java.util.function.Function;

/** A map that refuses every change, even one that would change nothing. */
abstract class ReadOnlyMap<K, V> extends AbstractMap<K, V> {
    static UnsupportedOperationException refusal() { return new UnsupportedOperationException(); }

    public void clear() { throw refusal(); }
    public V remove(Object key) { throw refusal(); }
    public void putAll(Map<? extends K, ? extends V> other) { throw refusal(); }
    public V putIfAbsent(K key, V value) { throw refusal(); }
    public boolean remove(Object key, Object value) { throw refusal(); }
    public V replace(K key, V value) { throw refusal(); }
    public boolean replace(K key, V expected, V value) { throw refusal(); }
    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) { throw refusal(); }
    public V computeIfAbsent(K key, Function<? super K, ? extends V> make) { throw refusal(); }
    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) { throw refusal(); }
    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) { throw refusal(); }
    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> join) { throw refusal(); }
}
