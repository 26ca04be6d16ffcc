package howwrong.stream;

import howwrong.Host;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Iterator;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.PrimitiveIterator;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A stream of ints. The rarer operations go by way of a stream of boxes. */
@SuppressWarnings("unchecked")
public abstract class IntPipe extends Stage implements IntStream {
    static <T> IntStream after(Pipe<T> objects, ToIntFunction<? super T> change) {
        if (change == null) throw new NullPointerException();
        FromObjects<T> stage = new FromObjects<T>();
        stage.change = change;
        objects.link(stage);
        return stage;
    }

    private static final class FromObjects<T> extends IntPipe {
        ToIntFunction<? super T> change;

        protected long knownSize() { return previous.knownSize(); }
        public void take(Object item) { next.take(change.applyAsInt((T) item)); }
    }

    public static IntStream unboxed(Stream<Integer> boxes) {
        Unboxed stage = new Unboxed();
        ((Pipe<Integer>) boxes).link(stage);
        return stage;
    }

    private static final class Unboxed extends IntPipe {
        protected long knownSize() { return previous.knownSize(); }
        boolean isSorted() { return previous.isSorted(); }
        boolean isDistinct() { return previous.isDistinct(); }
        public void take(Object item) { next.take(((Integer) item).intValue()); }
    }

    static Stream<Integer> boxedOrNull(IntStream stream) { return stream == null ? null : stream.boxed(); }

    public Stream<Integer> boxed() {
        Boxed stage = new Boxed();
        link(stage);
        return stage;
    }

    private static final class Boxed extends Pipe<Integer> {
        protected long knownSize() { return previous.knownSize(); }
        boolean isSorted() { return previous.isSorted(); }
        boolean isDistinct() { return previous.isDistinct(); }
        public void take(int item) { next.take(Integer.valueOf(item)); }
    }

    public IntStream filter(IntPredicate test) {
        if (test == null) throw new NullPointerException();
        Filter stage = new Filter();
        stage.test = test;
        link(stage);
        return stage;
    }

    private static final class Filter extends IntPipe {
        IntPredicate test;

        boolean isSorted() { return previous.isSorted(); }
        boolean isDistinct() { return previous.isDistinct(); }

        public void take(int item) {
            if (test.test(item)) next.take(item);
        }
    }

    public IntStream map(IntUnaryOperator change) {
        if (change == null) throw new NullPointerException();
        Mapped stage = new Mapped();
        stage.change = change;
        link(stage);
        return stage;
    }

    private static final class Mapped extends IntPipe {
        IntUnaryOperator change;

        protected long knownSize() { return previous.knownSize(); }
        public void take(int item) { next.take(change.applyAsInt(item)); }
    }

    public <U> Stream<U> mapToObj(IntFunction<? extends U> change) {
        if (change == null) throw new NullPointerException();
        ToObjects<U> stage = new ToObjects<U>();
        stage.change = change;
        link(stage);
        return stage;
    }

    private static final class ToObjects<U> extends Pipe<U> {
        IntFunction<? extends U> change;
        /** Whether the change keeps the order of numbers. */
        boolean widens;

        protected long knownSize() { return previous.knownSize(); }
        boolean isSorted() { return widens && previous.isSorted(); }
        public void take(int item) { next.take(change.apply(item)); }
    }

    private <U> Stream<U> widened(IntFunction<U> widen) {
        ToObjects<U> stage = (ToObjects<U>) this.<U>mapToObj(widen);
        stage.widens = true;
        return stage;
    }

    public LongStream asLongStream() { return new LongPipe(this.<Long>widened(item -> Long.valueOf(item))); }
    public DoubleStream asDoubleStream() { return new DoublePipe(this.<Double>widened(item -> Double.valueOf(item))); }

    public LongStream mapToLong(IntToLongFunction change) {
        Objects.requireNonNull(change);
        return new LongPipe(this.<Long>mapToObj(item -> Long.valueOf(change.applyAsLong(item))));
    }

    public DoubleStream mapToDouble(IntToDoubleFunction change) {
        Objects.requireNonNull(change);
        return new DoublePipe(this.<Double>mapToObj(item -> Double.valueOf(change.applyAsDouble(item))));
    }

    public IntStream sorted() {
        if (isSorted()) return unboxed(boxed());
        Held stage = new Held();
        link(stage);
        return stage;
    }

    /** Collects the items. In the middle of a stream, it then passes them on in order. */
    private static final class Held extends IntPipe {
        int[] items = new int[16];
        int size;

        protected long knownSize() { return previous.knownSize(); }
        boolean isSorted() { return true; }
        boolean isDistinct() { return previous.isDistinct(); }
        boolean holdsBack() { return true; }

        public void take(int item) {
            if (size == items.length) items = (int[]) Host.slice(items, 0, 2 * size);
            items[size++] = item;
        }

        void release() {
            Arrays.sort(items, 0, size);
            beginOnward();
            for (int i = 0; i < size && !satisfied; i++) next.take(items[i]);
        }
    }

    public int[] toArray() {
        Held all = new Held();
        run(all);
        return (int[]) Host.slice(all.items, 0, all.size);
    }

    public IntStream distinct() { return boxed().distinct().mapToInt(Integer::intValue); }
    public IntStream limit(long count) { return unboxed(boxed().limit(count)); }
    public IntStream skip(long count) { return count == 0 ? this : unboxed(boxed().skip(count)); }
    public IntStream takeWhile(IntPredicate test) { return unboxed(boxed().takeWhile(onBoxes(test))); }
    public IntStream dropWhile(IntPredicate test) { return unboxed(boxed().dropWhile(onBoxes(test))); }
    public IntStream sequential() { return this; }
    public boolean isParallel() { return false; }

    private static Predicate<Integer> onBoxes(IntPredicate test) {
        Objects.requireNonNull(test);
        return item -> test.test(item.intValue());
    }

    public IntStream peek(IntConsumer action) {
        Objects.requireNonNull(action);
        return unboxed(boxed().peek(item -> action.accept(item.intValue())));
    }

    public IntStream flatMap(IntFunction<? extends IntStream> expand) {
        Objects.requireNonNull(expand);
        return boxed().flatMapToInt(item -> expand.apply(item.intValue()));
    }

    public PrimitiveIterator.OfInt iterator() {
        Iterator<Integer> boxes = boxed().iterator();
        return new PrimitiveIterator.OfInt() {
            public boolean hasNext() { return boxes.hasNext(); }
            public int nextInt() { return boxes.next().intValue(); }
            public void forEachRemaining(Consumer<? super Integer> action) { boxes.forEachRemaining(action); }
        };
    }

    public void forEachOrdered(IntConsumer action) { forEach(action); }

    public void forEach(IntConsumer action) {
        Objects.requireNonNull(action);
        run(new Stage() {
            public void take(int item) { action.accept(item); }
        });
    }

    public <R> R collect(Supplier<R> start, ObjIntConsumer<R> add, BiConsumer<R, R> combine) {
        Objects.requireNonNull(add);
        return boxed().<R>collect(start, add::accept, combine);
    }

    public int sum() {
        Sum sum = new Sum();
        run(sum);
        return sum.total;
    }

    private static final class Sum extends Stage {
        int total;

        public void take(int item) { total += item; }
    }

    public IntSummaryStatistics summaryStatistics() {
        IntSummaryStatistics statistics = new IntSummaryStatistics();
        forEach(statistics);
        return statistics;
    }

    public OptionalDouble average() {
        Mean mean = new Mean();
        run(mean);
        return mean.count == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) mean.total / mean.count);
    }

    private static final class Mean extends Stage {
        long total;
        long count;

        public void take(int item) {
            total += item;
            count++;
        }
    }

    public OptionalInt min() { return reduce((a, b) -> Math.min(a, b)); }
    public OptionalInt max() { return reduce((a, b) -> Math.max(a, b)); }

    public int reduce(int start, IntBinaryOperator join) {
        Fold fold = new Fold(join);
        fold.take(start);
        run(fold);
        return fold.result;
    }

    public OptionalInt reduce(IntBinaryOperator join) {
        Fold fold = new Fold(join);
        run(fold);
        return fold.started ? OptionalInt.of(fold.result) : OptionalInt.empty();
    }

    private static final class Fold extends Stage {
        private final IntBinaryOperator join;
        boolean started;
        int result;

        Fold(IntBinaryOperator join) {
            if (join == null) throw new NullPointerException();
            this.join = join;
        }

        public void take(int item) {
            result = started ? join.applyAsInt(result, item) : item;
            started = true;
        }
    }

    public boolean anyMatch(IntPredicate test) { return search(test, true).found; }
    public boolean noneMatch(IntPredicate test) { return !search(test, true).found; }
    public boolean allMatch(IntPredicate test) { return !search(test, false).found; }
    public OptionalInt findAny() { return findFirst(); }

    public OptionalInt findFirst() {
        Search search = search(item -> true, true);
        return search.found ? OptionalInt.of(search.match) : OptionalInt.empty();
    }

    private Search search(IntPredicate test, boolean wanted) {
        if (test == null) throw new NullPointerException();
        Search search = new Search();
        search.test = test;
        search.wanted = wanted;
        run(search);
        return search;
    }

    /** Finds the first item for which {@code test} gives {@code wanted}. */
    private static final class Search extends Stage {
        IntPredicate test;
        boolean wanted;
        boolean found;
        int match;

        boolean stops() { return true; }

        public void take(int item) {
            if (test.test(item) != wanted) return;
            found = true;
            match = item;
            stop();
        }
    }
}
