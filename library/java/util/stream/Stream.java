package java.util.stream;

import howwrong.stream.Sources;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** A lazy sequence of objects. */
@SuppressWarnings("varargs")
public interface Stream<T> extends BaseStream<T, Stream<T>> {
    Stream<T> filter(Predicate<? super T> test);
    <R> Stream<R> map(Function<? super T, ? extends R> change);
    IntStream mapToInt(ToIntFunction<? super T> change);
    LongStream mapToLong(ToLongFunction<? super T> change);
    DoubleStream mapToDouble(ToDoubleFunction<? super T> change);
    <R> Stream<R> flatMap(Function<? super T, ? extends Stream<? extends R>> expand);
    IntStream flatMapToInt(Function<? super T, ? extends IntStream> expand);
    LongStream flatMapToLong(Function<? super T, ? extends LongStream> expand);
    DoubleStream flatMapToDouble(Function<? super T, ? extends DoubleStream> expand);
    Stream<T> distinct();
    Stream<T> sorted();
    Stream<T> sorted(Comparator<? super T> order);
    Stream<T> peek(Consumer<? super T> action);
    Stream<T> limit(long count);
    Stream<T> skip(long count);
    Stream<T> takeWhile(Predicate<? super T> test);
    Stream<T> dropWhile(Predicate<? super T> test);
    void forEach(Consumer<? super T> action);
    void forEachOrdered(Consumer<? super T> action);
    Object[] toArray();
    <A> A[] toArray(IntFunction<A[]> maker);
    List<T> toList();
    T reduce(T start, BinaryOperator<T> join);
    Optional<T> reduce(BinaryOperator<T> join);
    <U> U reduce(U start, BiFunction<U, ? super T, U> join, BinaryOperator<U> combine);
    <R> R collect(Supplier<R> start, BiConsumer<R, ? super T> add, BiConsumer<R, R> combine);
    <R, A> R collect(Collector<? super T, A, R> collector);
    Optional<T> min(Comparator<? super T> order);
    Optional<T> max(Comparator<? super T> order);
    long count();
    boolean anyMatch(Predicate<? super T> test);
    boolean allMatch(Predicate<? super T> test);
    boolean noneMatch(Predicate<? super T> test);
    Optional<T> findFirst();
    Optional<T> findAny();

    static <T> Stream<T> empty() { return new Sources.OfArray<T>(new Object[0], 0, 0); }
    static <T> Stream<T> of(T item) { return new Sources.OfArray<T>(new Object[] {item}, 0, 1); }
    static <T> Stream<T> ofNullable(T item) { return item == null ? Stream.<T>empty() : Stream.<T>of(item); }
    static <T> Stream<T> iterate(T first, UnaryOperator<T> step) { return new Sources.Iterated<T>(first, null, step); }
    static <T> Stream<T> generate(Supplier<? extends T> supplier) { return new Sources.Generated<T>(supplier); }
    static <T> Stream<T> concat(Stream<? extends T> a, Stream<? extends T> b) { return new Sources.Joined<T>(a, b); }

    @SafeVarargs
    static <T> Stream<T> of(T... items) { return new Sources.OfArray<T>(items, 0, items.length); }

    static <T> Stream<T> iterate(T first, Predicate<? super T> goesOn, UnaryOperator<T> step) {
        return new Sources.Iterated<T>(first, Objects.requireNonNull(goesOn), step);
    }
}
