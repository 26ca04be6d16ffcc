package java.util.stream;

import howwrong.stream.DoublePipe;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.PrimitiveIterator;
import java.util.function.BiConsumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;

/** A lazy sequence of {@code double} values. */
public interface DoubleStream extends BaseStream<Double, DoubleStream> {
    DoubleStream filter(DoublePredicate test);
    DoubleStream map(DoubleUnaryOperator change);
    <U> Stream<U> mapToObj(DoubleFunction<? extends U> change);
    IntStream mapToInt(DoubleToIntFunction change);
    LongStream mapToLong(DoubleToLongFunction change);
    Stream<Double> boxed();
    DoubleStream flatMap(DoubleFunction<? extends DoubleStream> expand);
    DoubleStream distinct();
    DoubleStream sorted();
    DoubleStream peek(DoubleConsumer action);
    DoubleStream limit(long count);
    DoubleStream skip(long count);
    DoubleStream takeWhile(DoublePredicate test);
    DoubleStream dropWhile(DoublePredicate test);
    void forEach(DoubleConsumer action);
    void forEachOrdered(DoubleConsumer action);
    double[] toArray();
    double reduce(double start, DoubleBinaryOperator join);
    OptionalDouble reduce(DoubleBinaryOperator join);
    <R> R collect(Supplier<R> start, ObjDoubleConsumer<R> add, BiConsumer<R, R> combine);
    double sum();
    OptionalDouble min();
    OptionalDouble max();
    long count();
    OptionalDouble average();
    DoubleSummaryStatistics summaryStatistics();
    boolean anyMatch(DoublePredicate test);
    boolean allMatch(DoublePredicate test);
    boolean noneMatch(DoublePredicate test);
    OptionalDouble findFirst();
    OptionalDouble findAny();
    PrimitiveIterator.OfDouble iterator();

    static DoubleStream empty() { return of(new double[0]); }
    static DoubleStream of(double item) { return of(new double[] {item}); }
    static DoubleStream of(double... items) { return Arrays.stream(items); }

    static DoubleStream iterate(double first, DoubleUnaryOperator step) { return iterate(first, item -> true, step); }

    static DoubleStream iterate(double first, DoublePredicate goesOn, DoubleUnaryOperator step) {
        if (goesOn == null || step == null) throw new NullPointerException();
        return new DoublePipe(Stream.<Double>iterate(first, goesOn::test, step::applyAsDouble));
    }

    static DoubleStream generate(DoubleSupplier supplier) {
        Objects.requireNonNull(supplier);
        return new DoublePipe(Stream.<Double>generate(supplier::getAsDouble));
    }

    static DoubleStream concat(DoubleStream a, DoubleStream b) {
        if (a == null || b == null) throw new NullPointerException();
        return new DoublePipe(Stream.<Double>concat(a.boxed(), b.boxed()));
    }
}
