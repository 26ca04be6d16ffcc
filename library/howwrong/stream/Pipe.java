package howwrong.stream;

import howwrong.Host;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.FixedList;
import java.util.Iterator;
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
import java.util.stream.Collector;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A stream of objects, with its commonest stages. {@link Steps} has the others. */
@SuppressWarnings("unchecked")
public abstract class Pipe<T> extends Stage implements Stream<T> {
    private <R> Stream<R> then(Pipe<R> stage) {
        link(stage);
        return stage;
    }

    public Stream<T> filter(Predicate<? super T> test) {
        if (test == null) throw new NullPointerException();
        Filter<T> stage = new Filter<T>();
        stage.test = test;
        link(stage);
        return stage;
    }

    private static final class Filter<T> extends Pipe<T> {
        Predicate<? super T> test;

        boolean isSorted() { return previous.isSorted(); }
        boolean isDistinct() { return previous.isDistinct(); }

        public void take(Object item) {
            if (test.test((T) item)) next.take(item);
        }
    }

    public <R> Stream<R> map(Function<? super T, ? extends R> change) {
        if (change == null) throw new NullPointerException();
        Mapped<T, R> stage = new Mapped<T, R>();
        stage.change = change;
        link(stage);
        return stage;
    }

    private static final class Mapped<T, R> extends Pipe<R> {
        Function<? super T, ? extends R> change;

        protected long knownSize() { return previous.knownSize(); }
        public void take(Object item) { next.take(change.apply((T) item)); }
    }

    public IntStream mapToInt(ToIntFunction<? super T> change) { return IntPipe.after(this, change); }

    public LongStream mapToLong(ToLongFunction<? super T> change) {
        Objects.requireNonNull(change);
        return new LongPipe(this.<Long>map(item -> Long.valueOf(change.applyAsLong(item))));
    }

    public DoubleStream mapToDouble(ToDoubleFunction<? super T> change) {
        Objects.requireNonNull(change);
        return new DoublePipe(this.<Double>map(item -> Double.valueOf(change.applyAsDouble(item))));
    }

    public <R> Stream<R> flatMap(Function<? super T, ? extends Stream<? extends R>> expand) {
        return then(new Steps.Flattened<T, R>(expand));
    }

    public IntStream flatMapToInt(Function<? super T, ? extends IntStream> expand) {
        Objects.requireNonNull(expand);
        return IntPipe.unboxed(this.<Integer>flatMap(item -> IntPipe.boxedOrNull(expand.apply(item))));
    }

    public LongStream flatMapToLong(Function<? super T, ? extends LongStream> expand) {
        Objects.requireNonNull(expand);
        return new LongPipe(this.<Long>flatMap(item -> LongPipe.boxedOrNull(expand.apply(item))));
    }

    public DoubleStream flatMapToDouble(Function<? super T, ? extends DoubleStream> expand) {
        Objects.requireNonNull(expand);
        return new DoublePipe(this.<Double>flatMap(item -> DoublePipe.boxedOrNull(expand.apply(item))));
    }

    public Stream<T> distinct() { return then(new Steps.Distinct<T>()); }
    public Stream<T> sorted() { return then(isSorted() ? new Steps.Same<T>() : new Steps.Sorted<T>(null)); }
    public Stream<T> peek(Consumer<? super T> action) { return then(new Steps.Watched<T>(action)); }
    public Stream<T> takeWhile(Predicate<? super T> test) { return then(new Steps.Prefix<T>(test, true)); }
    public Stream<T> dropWhile(Predicate<? super T> test) { return then(new Steps.Prefix<T>(test, false)); }
    public Stream<T> skip(long count) { return count == 0 ? this : then(new Steps.Skipped<T>(count)); }
    public Stream<T> sequential() { return this; }
    public boolean isParallel() { return false; }
    public Iterator<T> iterator() { return Puller.<T>of(this); }

    public Stream<T> sorted(Comparator<? super T> order) {
        return then(new Steps.Sorted<T>(Objects.requireNonNull(order)));
    }

    public Stream<T> limit(long count) {
        Steps.Limited<T> stage = new Steps.Limited<T>(count);
        link(stage);
        if (count == 0) stage.stop();
        return stage;
    }

    public void forEachOrdered(Consumer<? super T> action) { forEach(action); }

    public void forEach(Consumer<? super T> action) {
        Objects.requireNonNull(action);
        run(new Stage() {
            public void take(Object item) { action.accept((T) item); }
        });
    }

    private ArrayList<Object> gathered() {
        Gather gather = new Gather();
        run(gather);
        return gather.list;
    }

    private static final class Gather extends Stage {
        final ArrayList<Object> list = new ArrayList<Object>();

        public void take(Object item) { list.add(item); }
    }

    public Object[] toArray() { return gathered().toArray(); }
    public List<T> toList() { return FixedList.<T>holdingNullable(gathered().toArray()); }

    public <A> A[] toArray(IntFunction<A[]> maker) {
        long size = next == null ? knownSize() : -1;
        A[] target = size < 0 ? null : maker.apply((int) size);
        Object[] items = gathered().toArray();
        if (size < 0) target = maker.apply(items.length);
        if (target.length != items.length) throw Host.unsupported("toArray with an array of another length");
        for (int i = 0; i < items.length; i++) target[i] = (A) items[i];
        return target;
    }

    public <R, A> R collect(Collector<? super T, A, R> collector) {
        if (collector instanceof Recipe.ToList) return (R) gathered();
        Cook<T, R> cook = new Cook<T, R>();
        cook.recipe = Recipe.<T, R>of(collector);
        runBegun(cook);
        return cook.recipe.finish(cook.state);
    }

    private static final class Cook<T, R> extends Stage {
        Recipe<T, R> recipe;
        Object state;

        void begin() { state = recipe.start(); }
        public void take(Object item) { recipe.add(state, (T) item); }
    }

    public <R> R collect(Supplier<R> start, BiConsumer<R, ? super T> add, BiConsumer<R, R> combine) {
        if (start == null || add == null || combine == null) throw new NullPointerException();
        return this.<R, Object>collect(new Recipe.Made<T, R, R>(start, (BiConsumer<R, T>) add, null));
    }

    public T reduce(T start, BinaryOperator<T> join) { return this.<T>reduce(start, join, join); }

    public <U> U reduce(U start, BiFunction<U, ? super T, U> join, BinaryOperator<U> combine) {
        Objects.requireNonNull(combine);
        Fold fold = new Fold(join);
        fold.take(start);
        run(fold);
        return (U) fold.result;
    }

    public Optional<T> reduce(BinaryOperator<T> join) {
        Fold fold = new Fold(join);
        run(fold);
        return fold.started ? Optional.<T>of((T) fold.result) : Optional.<T>empty();
    }

    public Optional<T> min(Comparator<? super T> order) { return reduce(BinaryOperator.<T>minBy(order)); }
    public Optional<T> max(Comparator<? super T> order) { return reduce(BinaryOperator.<T>maxBy(order)); }

    private static final class Fold extends Stage {
        private final BiFunction<Object, Object, Object> join;
        boolean started;
        Object result;

        Fold(Object join) { this.join = (BiFunction<Object, Object, Object>) Objects.requireNonNull(join); }

        public void take(Object item) {
            result = started ? join.apply(result, item) : item;
            started = true;
        }
    }

    public boolean anyMatch(Predicate<? super T> test) { return search(Objects.requireNonNull(test), true).found; }
    public boolean noneMatch(Predicate<? super T> test) { return !search(Objects.requireNonNull(test), true).found; }
    public boolean allMatch(Predicate<? super T> test) { return !search(Objects.requireNonNull(test), false).found; }
    public Optional<T> findAny() { return findFirst(); }

    public Optional<T> findFirst() {
        Search<T> search = search(null, true);
        return search.found ? Optional.<T>of(search.match) : Optional.<T>empty();
    }

    private Search<T> search(Predicate<? super T> test, boolean wanted) {
        Search<T> search = new Search<T>();
        search.test = test;
        search.wanted = wanted;
        run(search);
        return search;
    }

    /** Finds the first item for which {@code test} gives {@code wanted}. With no test, that is the first of all. */
    private static final class Search<T> extends Stage {
        Predicate<? super T> test;
        boolean wanted;
        boolean found;
        T match;

        boolean stops() { return true; }

        public void take(Object item) {
            if (test != null && test.test((T) item) != wanted) return;
            found = true;
            match = (T) item;
            stop();
        }
    }
}
