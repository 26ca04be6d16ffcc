package java.util.stream;

import howwrong.Order;
import howwrong.stream.Recipe;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The collectors that build maps. */
@SuppressWarnings("unchecked")
final class MapRecipes {
    private MapRecipes() {}

    static <K, V> void putNew(Map<K, V> map, K key, V value) {
        V earlier = map.putIfAbsent(key, Objects.requireNonNull(value));
        if (earlier == null) return;
        throw new IllegalStateException(
                "Duplicate key " + key + " (attempted merging values " + earlier + " and " + value + ")");
    }

    static final class Grouping<T, M> extends Recipe<T, M> {
        private final Function<? super T, ?> keyOf;
        private final Supplier<M> newMap;
        private final Recipe<T, Object> inner;
        private final Function<Object, Object> newGroup;

        Grouping(Function<? super T, ?> keyOf, Supplier<M> newMap, Collector<?, ?, ?> then) {
            this.keyOf = keyOf;
            this.newMap = newMap;
            Recipe<T, Object> recipe = Recipe.<T, Object>of(then);
            inner = recipe;
            newGroup = key -> recipe.start();
        }

        public Object start() { return newMap.get(); }

        public void add(Object state, T item) {
            Object key = keyOf.apply(item);
            if (key == null) throw new NullPointerException("element cannot be mapped to a null key");
            inner.add(((Map<Object, Object>) state).computeIfAbsent(key, newGroup), item);
        }

        public M finish(Object state) {
            Iterator<Map.Entry<Object, Object>> groups = Order.any(((Map<Object, Object>) state).entrySet());
            while (groups.hasNext()) {
                Map.Entry<Object, Object> group = groups.next();
                group.setValue(inner.finish(group.getValue()));
            }
            return (M) state;
        }
    }

    static final class Partitioning<T, D> extends Recipe<T, Map<Boolean, D>> {
        private final Predicate<? super T> test;
        private final Recipe<T, D> inner;

        Partitioning(Predicate<? super T> test, Collector<?, ?, ?> then) {
            this.test = test;
            inner = Recipe.<T, D>of(then);
        }

        public Object start() { return new Object[] {inner.start(), inner.start()}; }
        public void add(Object state, T item) { inner.add(((Object[]) state)[test.test(item) ? 0 : 1], item); }

        public Map<Boolean, D> finish(Object state) {
            Map.Entry<Boolean, D> passed = side(true, ((Object[]) state)[0]);
            Map.Entry<Boolean, D> failed = side(false, ((Object[]) state)[1]);
            return new TwoSides<D>(List.<Map.Entry<Boolean, D>>of(failed, passed));
        }

        private Map.Entry<Boolean, D> side(boolean key, Object state) {
            return new AbstractMap.SimpleImmutableEntry<Boolean, D>(key, inner.finish(state));
        }
    }

    private static final class TwoSides<D> extends AbstractMap<Boolean, D> {
        private final List<Map.Entry<Boolean, D>> sides;

        TwoSides(List<Map.Entry<Boolean, D>> sides) { this.sides = sides; }

        public Set<Map.Entry<Boolean, D>> entrySet() {
            return new AbstractSet<Map.Entry<Boolean, D>>() {
                public int size() { return 2; }
                public Iterator<Map.Entry<Boolean, D>> iterator() { return sides.iterator(); }
            };
        }
    }
}
