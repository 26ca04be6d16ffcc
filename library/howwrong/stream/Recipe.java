package howwrong.stream;

import howwrong.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collector;

/** A collector: a state that is started, added to and finished. */
@SuppressWarnings("unchecked")
public abstract class Recipe<T, R> implements Collector<T, Object, R> {
    public abstract Object start();
    public abstract void add(Object state, T item);

    public R finish(Object state) { return (R) state; }

    public static <T, R> Recipe<T, R> of(Collector<?, ?, ?> collector) {
        if (collector == null) collector.getClass();
        if (!(collector instanceof Recipe)) throw Host.unsupported("a Collector of the program's own");
        return (Recipe<T, R>) collector;
    }

    /** Streams know this one, and build the list directly. */
    public static final class ToList<T> extends Recipe<T, List<T>> {
        public Object start() { return new ArrayList<T>(); }
        public void add(Object state, T item) { ((ArrayList<T>) state).add(item); }
    }

    /** A null {@code finisher} leaves the state as the result. */
    public static final class Made<T, A, R> extends Recipe<T, R> {
        private final Supplier<A> starter;
        private final BiConsumer<A, T> adder;
        private final Function<A, R> finisher;

        public Made(Supplier<A> starter, BiConsumer<A, T> adder, Function<A, R> finisher) {
            this.starter = starter;
            this.adder = adder;
            this.finisher = finisher;
        }

        public Object start() { return starter.get(); }
        public void add(Object state, T item) { adder.accept((A) state, item); }
        public R finish(Object state) { return finisher == null ? (R) state : finisher.apply((A) state); }
    }
}
