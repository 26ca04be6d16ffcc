package java.util.stream;

import howwrong.stream.IntPipe;
import howwrong.stream.IntSources;
import java.util.IntSummaryStatistics;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.PrimitiveIterator;
import java.util.function.BiConsumer;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/** A lazy sequence of {@code int} values. */
public interface IntStream extends BaseStream<Integer, IntStream> {
    IntStream filter(IntPredicate test);
    IntStream map(IntUnaryOperator change);
    <U> Stream<U> mapToObj(IntFunction<? extends U> change);
    LongStream mapToLong(IntToLongFunction change);
    DoubleStream mapToDouble(IntToDoubleFunction change);
    LongStream asLongStream();
    DoubleStream asDoubleStream();
    Stream<Integer> boxed();
    IntStream flatMap(IntFunction<? extends IntStream> expand);
    IntStream distinct();
    IntStream sorted();
    IntStream peek(IntConsumer action);
    IntStream limit(long count);
    IntStream skip(long count);
    IntStream takeWhile(IntPredicate test);
    IntStream dropWhile(IntPredicate test);
    void forEach(IntConsumer action);
    void forEachOrdered(IntConsumer action);
    int[] toArray();
    int reduce(int start, IntBinaryOperator join);
    OptionalInt reduce(IntBinaryOperator join);
    <R> R collect(Supplier<R> start, ObjIntConsumer<R> add, BiConsumer<R, R> combine);
    int sum();
    OptionalInt min();
    OptionalInt max();
    long count();
    OptionalDouble average();
    IntSummaryStatistics summaryStatistics();
    boolean anyMatch(IntPredicate test);
    boolean allMatch(IntPredicate test);
    boolean noneMatch(IntPredicate test);
    OptionalInt findFirst();
    OptionalInt findAny();
    PrimitiveIterator.OfInt iterator();

    static IntStream empty() { return of(new int[0]); }
    static IntStream of(int item) { return of(new int[] {item}); }
    static IntStream of(int... items) { return new IntSources.OfArray(items, 0, items.length); }
    static IntStream rangeClosed(int first, int last) { return new IntSources.Range(first, last); }
    static IntStream range(int from, int to) { return from < to ? rangeClosed(from, to - 1) : empty(); }

    static IntStream iterate(int first, IntUnaryOperator step) { return iterate(first, item -> true, step); }

    static IntStream iterate(int first, IntPredicate goesOn, IntUnaryOperator step) {
        if (goesOn == null || step == null) throw new NullPointerException();
        return IntPipe.unboxed(Stream.<Integer>iterate(first, goesOn::test, step::applyAsInt));
    }

    static IntStream generate(IntSupplier supplier) {
        Objects.requireNonNull(supplier);
        return IntPipe.unboxed(Stream.<Integer>generate(supplier::getAsInt));
    }

    static IntStream concat(IntStream a, IntStream b) {
        if (a == null || b == null) throw new NullPointerException();
        return IntPipe.unboxed(Stream.<Integer>concat(a.boxed(), b.boxed()));
    }
}
