package howwrong.stream;

import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.PrimitiveIterator;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A stream of {@code double} values, as a stream of their boxes. */
public final class DoublePipe implements DoubleStream {
    private final Pipe<Double> boxes;

    public DoublePipe(Stream<Double> boxes) { this.boxes = (Pipe<Double>) boxes; }

    static Stream<Double> boxedOrNull(DoubleStream stream) { return stream == null ? null : stream.boxed(); }

    private static Predicate<Double> onBoxes(DoublePredicate test) {
        Objects.requireNonNull(test);
        return test::test;
    }

    private static OptionalDouble unboxed(Optional<Double> box) {
        return box.isPresent() ? OptionalDouble.of(box.get()) : OptionalDouble.empty();
    }

    public DoubleStream filter(DoublePredicate test) { return new DoublePipe(boxes.filter(onBoxes(test))); }
    public DoubleStream takeWhile(DoublePredicate test) { return new DoublePipe(boxes.takeWhile(onBoxes(test))); }
    public DoubleStream dropWhile(DoublePredicate test) { return new DoublePipe(boxes.dropWhile(onBoxes(test))); }
    public DoubleStream distinct() { return boxes.distinct().mapToDouble(Double::doubleValue); }
    public DoubleStream sorted() { return new DoublePipe(boxes.sorted()); }
    public DoubleStream limit(long count) { return new DoublePipe(boxes.limit(count)); }
    public DoubleStream skip(long count) { return new DoublePipe(boxes.skip(count)); }
    public DoubleStream sequential() { return this; }
    public boolean isParallel() { return false; }
    public void close() { boxes.close(); }
    public void forEachOrdered(DoubleConsumer action) { forEach(action); }
    public long count() { return boxes.count(); }
    public double sum() { return summaryStatistics().getSum(); }
    public OptionalDouble min() { return reduce((a, b) -> Math.min(a, b)); }
    public OptionalDouble max() { return reduce((a, b) -> Math.max(a, b)); }
    public boolean anyMatch(DoublePredicate test) { return boxes.anyMatch(onBoxes(test)); }
    public boolean allMatch(DoublePredicate test) { return boxes.allMatch(onBoxes(test)); }
    public boolean noneMatch(DoublePredicate test) { return boxes.noneMatch(onBoxes(test)); }
    public OptionalDouble findFirst() { return unboxed(boxes.findFirst()); }
    public OptionalDouble findAny() { return findFirst(); }

    public Stream<Double> boxed() {
        Steps.Same<Double> stage = new Steps.Same<Double>();
        boxes.link(stage);
        return stage;
    }

    public DoubleStream map(DoubleUnaryOperator change) {
        Objects.requireNonNull(change);
        return boxes.mapToDouble(change::applyAsDouble);
    }

    public <U> Stream<U> mapToObj(DoubleFunction<? extends U> change) {
        Objects.requireNonNull(change);
        return boxes.<U>map(change::apply);
    }

    public IntStream mapToInt(DoubleToIntFunction change) {
        Objects.requireNonNull(change);
        return boxes.mapToInt(change::applyAsInt);
    }

    public LongStream mapToLong(DoubleToLongFunction change) {
        Objects.requireNonNull(change);
        return boxes.mapToLong(change::applyAsLong);
    }

    public DoubleStream flatMap(DoubleFunction<? extends DoubleStream> expand) {
        Objects.requireNonNull(expand);
        return boxes.flatMapToDouble(expand::apply);
    }

    public DoubleStream peek(DoubleConsumer action) {
        Objects.requireNonNull(action);
        return new DoublePipe(boxes.peek(action::accept));
    }

    public void forEach(DoubleConsumer action) {
        Objects.requireNonNull(action);
        boxes.forEach(action::accept);
    }

    public double reduce(double start, DoubleBinaryOperator join) {
        Objects.requireNonNull(join);
        return boxes.reduce(Double.valueOf(start), join::applyAsDouble);
    }

    public OptionalDouble reduce(DoubleBinaryOperator join) {
        Objects.requireNonNull(join);
        return unboxed(boxes.reduce(join::applyAsDouble));
    }

    public <R> R collect(Supplier<R> start, ObjDoubleConsumer<R> add, BiConsumer<R, R> combine) {
        Objects.requireNonNull(add);
        return boxes.<R>collect(start, add::accept, combine);
    }

    public double[] toArray() {
        Object[] all = boxes.toArray();
        double[] items = new double[all.length];
        for (int i = 0; i < all.length; i++) items[i] = (Double) all[i];
        return items;
    }

    public DoubleSummaryStatistics summaryStatistics() {
        DoubleSummaryStatistics statistics = new DoubleSummaryStatistics();
        forEach(statistics);
        return statistics;
    }

    public OptionalDouble average() {
        DoubleSummaryStatistics statistics = summaryStatistics();
        return statistics.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(statistics.getAverage());
    }

    public PrimitiveIterator.OfDouble iterator() {
        Iterator<Double> cursor = boxes.iterator();
        return new PrimitiveIterator.OfDouble() {
            public boolean hasNext() { return cursor.hasNext(); }
            public double nextDouble() { return cursor.next(); }
            public void forEachRemaining(Consumer<? super Double> action) { cursor.forEachRemaining(action); }
        };
    }
}
