package howwrong.stream;

import java.util.Iterator;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.PrimitiveIterator;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A stream of {@code long} values, as a stream of their boxes. */
public final class LongPipe implements LongStream {
    private final Pipe<Long> boxes;

    public LongPipe(Stream<Long> boxes) { this.boxes = (Pipe<Long>) boxes; }

    static Stream<Long> boxedOrNull(LongStream stream) { return stream == null ? null : stream.boxed(); }

    private static Predicate<Long> onBoxes(LongPredicate test) {
        Objects.requireNonNull(test);
        return test::test;
    }

    private static OptionalLong unboxed(Optional<Long> box) {
        return box.isPresent() ? OptionalLong.of(box.get()) : OptionalLong.empty();
    }

    public LongStream filter(LongPredicate test) { return new LongPipe(boxes.filter(onBoxes(test))); }
    public LongStream takeWhile(LongPredicate test) { return new LongPipe(boxes.takeWhile(onBoxes(test))); }
    public LongStream dropWhile(LongPredicate test) { return new LongPipe(boxes.dropWhile(onBoxes(test))); }
    public LongStream distinct() { return boxes.distinct().mapToLong(Long::longValue); }
    public LongStream sorted() { return new LongPipe(boxes.sorted()); }
    public LongStream limit(long count) { return new LongPipe(boxes.limit(count)); }
    public LongStream skip(long count) { return new LongPipe(boxes.skip(count)); }
    public LongStream sequential() { return this; }
    public boolean isParallel() { return false; }
    public void close() { boxes.close(); }
    public void forEachOrdered(LongConsumer action) { forEach(action); }
    public long count() { return boxes.count(); }
    public long sum() { return summaryStatistics().getSum(); }
    public OptionalLong min() { return reduce((a, b) -> Math.min(a, b)); }
    public OptionalLong max() { return reduce((a, b) -> Math.max(a, b)); }
    public boolean anyMatch(LongPredicate test) { return boxes.anyMatch(onBoxes(test)); }
    public boolean allMatch(LongPredicate test) { return boxes.allMatch(onBoxes(test)); }
    public boolean noneMatch(LongPredicate test) { return boxes.noneMatch(onBoxes(test)); }
    public OptionalLong findFirst() { return unboxed(boxes.findFirst()); }
    public OptionalLong findAny() { return findFirst(); }
    public DoubleStream asDoubleStream() { return mapToDouble(item -> item); }

    public Stream<Long> boxed() {
        Steps.Same<Long> stage = new Steps.Same<Long>();
        boxes.link(stage);
        return stage;
    }

    public LongStream map(LongUnaryOperator change) {
        Objects.requireNonNull(change);
        return boxes.mapToLong(change::applyAsLong);
    }

    public <U> Stream<U> mapToObj(LongFunction<? extends U> change) {
        Objects.requireNonNull(change);
        return boxes.<U>map(change::apply);
    }

    public IntStream mapToInt(LongToIntFunction change) {
        Objects.requireNonNull(change);
        return boxes.mapToInt(change::applyAsInt);
    }

    public DoubleStream mapToDouble(LongToDoubleFunction change) {
        Objects.requireNonNull(change);
        return boxes.mapToDouble(change::applyAsDouble);
    }

    public LongStream flatMap(LongFunction<? extends LongStream> expand) {
        Objects.requireNonNull(expand);
        return boxes.flatMapToLong(expand::apply);
    }

    public LongStream peek(LongConsumer action) {
        Objects.requireNonNull(action);
        return new LongPipe(boxes.peek(action::accept));
    }

    public void forEach(LongConsumer action) {
        Objects.requireNonNull(action);
        boxes.forEach(action::accept);
    }

    public long reduce(long start, LongBinaryOperator join) {
        Objects.requireNonNull(join);
        return boxes.reduce(Long.valueOf(start), join::applyAsLong);
    }

    public OptionalLong reduce(LongBinaryOperator join) {
        Objects.requireNonNull(join);
        return unboxed(boxes.reduce(join::applyAsLong));
    }

    public <R> R collect(Supplier<R> start, ObjLongConsumer<R> add, BiConsumer<R, R> combine) {
        Objects.requireNonNull(add);
        return boxes.<R>collect(start, add::accept, combine);
    }

    public long[] toArray() {
        Object[] all = boxes.toArray();
        long[] items = new long[all.length];
        for (int i = 0; i < all.length; i++) items[i] = (Long) all[i];
        return items;
    }

    public LongSummaryStatistics summaryStatistics() {
        LongSummaryStatistics statistics = new LongSummaryStatistics();
        forEach(statistics);
        return statistics;
    }

    public OptionalDouble average() {
        LongSummaryStatistics statistics = summaryStatistics();
        return statistics.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(statistics.getAverage());
    }

    public PrimitiveIterator.OfLong iterator() {
        Iterator<Long> cursor = boxes.iterator();
        return new PrimitiveIterator.OfLong() {
            public boolean hasNext() { return cursor.hasNext(); }
            public long nextLong() { return cursor.next(); }
            public void forEachRemaining(Consumer<? super Long> action) { cursor.forEachRemaining(action); }
        };
    }
}
