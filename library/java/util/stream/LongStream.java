package java.util.stream;

import howwrong.stream.LongPipe;
import howwrong.stream.Sources;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.PrimitiveIterator;
import java.util.function.BiConsumer;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/** A lazy sequence of {@code long} values. */
public interface LongStream extends BaseStream<Long, LongStream> {
    LongStream filter(LongPredicate test);
    LongStream map(LongUnaryOperator change);
    <U> Stream<U> mapToObj(LongFunction<? extends U> change);
    IntStream mapToInt(LongToIntFunction change);
    DoubleStream mapToDouble(LongToDoubleFunction change);
    DoubleStream asDoubleStream();
    Stream<Long> boxed();
    LongStream flatMap(LongFunction<? extends LongStream> expand);
    LongStream distinct();
    LongStream sorted();
    LongStream peek(LongConsumer action);
    LongStream limit(long count);
    LongStream skip(long count);
    LongStream takeWhile(LongPredicate test);
    LongStream dropWhile(LongPredicate test);
    void forEach(LongConsumer action);
    void forEachOrdered(LongConsumer action);
    long[] toArray();
    long reduce(long start, LongBinaryOperator join);
    OptionalLong reduce(LongBinaryOperator join);
    <R> R collect(Supplier<R> start, ObjLongConsumer<R> add, BiConsumer<R, R> combine);
    long sum();
    OptionalLong min();
    OptionalLong max();
    long count();
    OptionalDouble average();
    LongSummaryStatistics summaryStatistics();
    boolean anyMatch(LongPredicate test);
    boolean allMatch(LongPredicate test);
    boolean noneMatch(LongPredicate test);
    OptionalLong findFirst();
    OptionalLong findAny();
    PrimitiveIterator.OfLong iterator();

    static LongStream empty() { return of(new long[0]); }
    static LongStream of(long item) { return of(new long[] {item}); }
    static LongStream of(long... items) { return Arrays.stream(items); }
    static LongStream rangeClosed(long first, long last) { return new LongPipe(new Sources.LongRange(first, last)); }
    static LongStream range(long from, long to) { return from < to ? rangeClosed(from, to - 1) : empty(); }

    static LongStream iterate(long first, LongUnaryOperator step) { return iterate(first, item -> true, step); }

    static LongStream iterate(long first, LongPredicate goesOn, LongUnaryOperator step) {
        if (goesOn == null || step == null) throw new NullPointerException();
        return new LongPipe(Stream.<Long>iterate(first, goesOn::test, step::applyAsLong));
    }

    static LongStream generate(LongSupplier supplier) {
        Objects.requireNonNull(supplier);
        return new LongPipe(Stream.<Long>generate(supplier::getAsLong));
    }

    static LongStream concat(LongStream a, LongStream b) {
        if (a == null || b == null) throw new NullPointerException();
        return new LongPipe(Stream.<Long>concat(a.boxed(), b.boxed()));
    }
}
