package java.util.stream;

import howwrong.stream.Recipe;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** The everyday collectors. Those that build maps are in {@link MapRecipes}. */
@SuppressWarnings("unchecked")
public final class Collectors {
    private Collectors() {}

    private static <T, A, R> Collector<T, ?, R> made(Supplier<A> start, BiConsumer<A, T> add, Function<A, R> finish) {
        return new Recipe.Made<T, A, R>(start, add, finish);
    }

    public static <T> Collector<T, ?, List<T>> toList() { return new Recipe.ToList<T>(); }
    public static <T> Collector<T, ?, Set<T>> toSet() { return Collectors.<T, Set<T>>toCollection(HashSet::new); }

    public static <T, C extends Collection<T>> Collector<T, ?, C> toCollection(Supplier<C> start) {
        return Collectors.<T, C, C>made(start, (all, item) -> all.add(item), null);
    }

    public static <T> Collector<T, ?, List<T>> toUnmodifiableList() {
        return Collectors.<T, List<T>, List<T>>made(ArrayList::new, (all, item) -> all.add(item), List::copyOf);
    }

    public static <T> Collector<T, ?, Set<T>> toUnmodifiableSet() {
        return Collectors.<T, Set<T>, Set<T>>made(HashSet::new, (all, item) -> all.add(item), Set::copyOf);
    }

    public static Collector<CharSequence, ?, String> joining() { return joining("", "", ""); }
    public static Collector<CharSequence, ?, String> joining(CharSequence between) { return joining(between, "", ""); }

    public static Collector<CharSequence, ?, String> joining(
            CharSequence between, CharSequence open, CharSequence end) {
        return Collectors.<CharSequence, StringJoiner, String>made(
                () -> new StringJoiner(between, open, end), (all, item) -> all.add(item), Object::toString);
    }

    public static <T, U, A, R> Collector<T, ?, R> mapping(
            Function<? super T, ? extends U> change, Collector<? super U, A, R> then) {
        Recipe<U, R> inner = Recipe.<U, R>of(then);
        return Collectors.<T, Object, R>made(
                inner::start, (state, item) -> inner.add(state, change.apply(item)), inner::finish);
    }

    public static <T, U, A, R> Collector<T, ?, R> flatMapping(
            Function<? super T, ? extends Stream<? extends U>> expand, Collector<? super U, A, R> then) {
        Recipe<U, R> inner = Recipe.<U, R>of(then);
        return Collectors.<T, Object, R>made(inner::start, (state, item) -> {
            Stream<U> parts = (Stream<U>) expand.apply(item);
            if (parts != null) parts.forEach(part -> inner.add(state, part));
        }, inner::finish);
    }

    public static <T, A, R> Collector<T, ?, R> filtering(Predicate<? super T> test, Collector<? super T, A, R> then) {
        Recipe<T, R> inner = Recipe.<T, R>of(then);
        return Collectors.<T, Object, R>made(inner::start, (state, item) -> {
            if (test.test(item)) inner.add(state, item);
        }, inner::finish);
    }

    public static <T, A, R, RR> Collector<T, A, RR> collectingAndThen(
            Collector<T, A, R> first, Function<R, RR> finish) {
        Recipe<T, R> inner = Recipe.<T, R>of(first);
        Objects.requireNonNull(finish);
        Object both = Collectors.<T, Object, RR>made(inner::start, inner::add, all -> finish.apply(inner.finish(all)));
        return (Collector<T, A, RR>) both;
    }

    public static <T, R1, R2, R> Collector<T, ?, R> teeing(Collector<? super T, ?, R1> first,
            Collector<? super T, ?, R2> second, BiFunction<? super R1, ? super R2, R> join) {
        Recipe<T, R1> left = Recipe.<T, R1>of(Objects.requireNonNull(first, "downstream1"));
        Recipe<T, R2> right = Recipe.<T, R2>of(Objects.requireNonNull(second, "downstream2"));
        Objects.requireNonNull(join, "merger");
        return Collectors.<T, Object[], R>made(() -> new Object[] {left.start(), right.start()}, (both, item) -> {
            left.add(both[0], item);
            right.add(both[1], item);
        }, both -> join.apply(left.finish(both[0]), right.finish(both[1])));
    }

    public static <T> Collector<T, ?, Long> counting() { return Collectors.<T>summingLong(item -> 1L); }

    public static <T> Collector<T, ?, Integer> summingInt(ToIntFunction<? super T> amount) {
        return Collectors.<T, int[], Integer>made(
                () -> new int[1], (sum, item) -> sum[0] += amount.applyAsInt(item), sum -> sum[0]);
    }

    public static <T> Collector<T, ?, Long> summingLong(ToLongFunction<? super T> amount) {
        return Collectors.<T, long[], Long>made(
                () -> new long[1], (sum, item) -> sum[0] += amount.applyAsLong(item), sum -> sum[0]);
    }

    public static <T> Collector<T, ?, Double> summingDouble(ToDoubleFunction<? super T> amount) {
        return Collectors.<T, Double>ofDoubles(amount, all -> all.getSum());
    }

    public static <T> Collector<T, ?, Double> averagingInt(ToIntFunction<? super T> amount) {
        return Collectors.<T>averagingLong(item -> amount.applyAsInt(item));
    }

    public static <T> Collector<T, ?, Double> averagingLong(ToLongFunction<? super T> amount) {
        return Collectors.<T, Double>ofLongs(amount, all -> all.getAverage());
    }

    public static <T> Collector<T, ?, Double> averagingDouble(ToDoubleFunction<? super T> amount) {
        return Collectors.<T, Double>ofDoubles(amount, all -> all.getAverage());
    }

    public static <T> Collector<T, ?, IntSummaryStatistics> summarizingInt(ToIntFunction<? super T> amount) {
        return Collectors.<T, IntSummaryStatistics, IntSummaryStatistics>made(
                IntSummaryStatistics::new, (all, item) -> all.accept(amount.applyAsInt(item)), null);
    }

    public static <T> Collector<T, ?, LongSummaryStatistics> summarizingLong(ToLongFunction<? super T> amount) {
        return Collectors.<T, LongSummaryStatistics>ofLongs(amount, null);
    }

    public static <T> Collector<T, ?, DoubleSummaryStatistics> summarizingDouble(ToDoubleFunction<? super T> amount) {
        return Collectors.<T, DoubleSummaryStatistics>ofDoubles(amount, null);
    }

    private static <T, R> Collector<T, ?, R> ofLongs(
            ToLongFunction<? super T> amount, Function<LongSummaryStatistics, R> finish) {
        return Collectors.<T, LongSummaryStatistics, R>made(
                LongSummaryStatistics::new, (all, item) -> all.accept(amount.applyAsLong(item)), finish);
    }

    private static <T, R> Collector<T, ?, R> ofDoubles(
            ToDoubleFunction<? super T> amount, Function<DoubleSummaryStatistics, R> finish) {
        return Collectors.<T, DoubleSummaryStatistics, R>made(
                DoubleSummaryStatistics::new, (all, item) -> all.accept(amount.applyAsDouble(item)), finish);
    }

    public static <T> Collector<T, ?, Optional<T>> minBy(Comparator<? super T> order) {
        return Collectors.<T>reducing(BinaryOperator.<T>minBy(order));
    }

    public static <T> Collector<T, ?, Optional<T>> maxBy(Comparator<? super T> order) {
        return Collectors.<T>reducing(BinaryOperator.<T>maxBy(order));
    }

    public static <T> Collector<T, ?, Optional<T>> reducing(BinaryOperator<T> join) {
        return Collectors.<T, List<T>, Optional<T>>made(ArrayList::new, (held, item) -> {
            if (held.isEmpty()) held.add(item);
            else held.set(0, join.apply(held.get(0), item));
        }, held -> Optional.<T>ofNullable(held.isEmpty() ? null : held.get(0)));
    }

    public static <T> Collector<T, ?, T> reducing(T start, BinaryOperator<T> join) {
        return Collectors.<T, T>reducing(start, item -> item, join);
    }

    public static <T, U> Collector<T, ?, U> reducing(
            U start, Function<? super T, ? extends U> change, BinaryOperator<U> join) {
        return Collectors.<T, Object[], U>made(
                () -> new Object[] {start},
                (held, item) -> held[0] = join.apply((U) held[0], change.apply(item)),
                held -> (U) held[0]);
    }

    public static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<? super T, ? extends K> key) {
        return new MapRecipes.Grouping<T, Map<K, List<T>>>(key, HashMap::new, new Recipe.ToList<T>());
    }

    public static <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(
            Function<? super T, ? extends K> key, Collector<? super T, A, D> then) {
        return new MapRecipes.Grouping<T, Map<K, D>>(key, HashMap::new, then);
    }

    public static <T, K, D, A, M extends Map<K, D>> Collector<T, ?, M> groupingBy(
            Function<? super T, ? extends K> key, Supplier<M> start, Collector<? super T, A, D> then) {
        return new MapRecipes.Grouping<T, M>(key, start, then);
    }

    public static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<? super T> test) {
        return new MapRecipes.Partitioning<T, List<T>>(test, new Recipe.ToList<T>());
    }

    public static <T, D, A> Collector<T, ?, Map<Boolean, D>> partitioningBy(
            Predicate<? super T> test, Collector<? super T, A, D> then) {
        return new MapRecipes.Partitioning<T, D>(test, then);
    }

    public static <T, K, U> Collector<T, ?, Map<K, U>> toMap(
            Function<? super T, ? extends K> key, Function<? super T, ? extends U> value) {
        return Collectors.<T, Map<K, U>, Map<K, U>>made(
                HashMap::new, (map, item) -> MapRecipes.<K, U>putNew(map, key.apply(item), value.apply(item)), null);
    }

    public static <T, K, U> Collector<T, ?, Map<K, U>> toMap(
            Function<? super T, ? extends K> key, Function<? super T, ? extends U> value, BinaryOperator<U> join) {
        return Collectors.<T, K, U, Map<K, U>>toMap(key, value, join, HashMap::new);
    }

    public static <T, K, U, M extends Map<K, U>> Collector<T, ?, M> toMap(Function<? super T, ? extends K> key,
            Function<? super T, ? extends U> value, BinaryOperator<U> join, Supplier<M> start) {
        return Collectors.<T, M, M>made(
                start, (map, item) -> map.merge(key.apply(item), value.apply(item), join), null);
    }
}
