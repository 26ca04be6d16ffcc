package howwrong.stream;

import howwrong.Host;
import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Where streams of objects start. */
public final class Sources {
    private Sources() {}

    public static final class OfArray<T> extends Pipe<T> implements Source {
        private final Object[] items;
        private int position;
        private final int end;

        public OfArray(Object[] items, int from, int to) {
            this.items = items;
            position = from;
            end = to;
        }

        protected long knownSize() { return end - position; }

        public boolean pushOne() {
            if (position == end) return false;
            next.take(items[position++]);
            return true;
        }

        public void pushAll() {
            for (int i = position; i < end && !satisfied; i++) next.take(items[i]);
        }
    }

    public static final class OfCollection<T> extends Pipe<T> implements Source {
        private final Collection<T> items;
        private Iterator<T> cursor;

        public OfCollection(Collection<T> items) { this.items = items; }

        protected long knownSize() { return items.size(); }
        boolean isDistinct() { return items instanceof Set; }
        boolean isSorted() { return items instanceof SortedSet && ((SortedSet<T>) items).comparator() == null; }

        public boolean pushOne() {
            if (cursor == null) cursor = items.iterator();
            // Each of the JDK's collections has its own way of going on after a change.
            if (cursor instanceof Watchful && ((Watchful) cursor).collectionChanged()) {
                throw Host.unsupported("changing a collection while its stream runs");
            }
            if (satisfied || !cursor.hasNext()) return false;
            next.take(cursor.next());
            return true;
        }

        public void pushAll() {
            if (satisfied) return;
            while (pushOne()) {}
        }
    }

    /** {@code Stream.iterate}. A null {@code goesOn} never ends. */
    public static final class Iterated<T> extends Pipe<T> implements Source {
        private T latest;
        private boolean started;
        private final Predicate<? super T> goesOn;
        private final UnaryOperator<T> step;

        public Iterated(T first, Predicate<? super T> goesOn, UnaryOperator<T> step) {
            latest = first;
            this.goesOn = goesOn;
            this.step = Objects.requireNonNull(step);
        }

        public boolean pushOne() {
            if (started) latest = step.apply(latest);
            started = true;
            if (goesOn != null && !goesOn.test(latest)) return false;
            next.take(latest);
            return true;
        }

        public void pushAll() {
            while (!satisfied && pushOne()) {}
        }
    }

    public static final class Generated<T> extends Pipe<T> implements Source {
        private final Supplier<? extends T> supplier;

        public Generated(Supplier<? extends T> supplier) { this.supplier = Objects.requireNonNull(supplier); }

        public boolean pushOne() {
            next.take(supplier.get());
            return true;
        }

        public void pushAll() {
            while (!satisfied) pushOne();
        }
    }

    /** The longs from {@code first} to {@code last}, both included. */
    public static final class LongRange extends Pipe<Long> implements Source {
        private long coming;
        private final long last;
        private boolean ended;

        public LongRange(long first, long last) {
            coming = first;
            this.last = last;
            ended = first > last;
        }

        protected long knownSize() { return ended ? 0 : last - coming + 1 > 0 ? last - coming + 1 : -1; }
        boolean isSorted() { return true; }
        boolean isDistinct() { return true; }

        public boolean pushOne() {
            if (ended) return false;
            ended = coming == last;
            next.take(Long.valueOf(coming++));
            return true;
        }

        public void pushAll() {
            while (!satisfied && pushOne()) {}
        }
    }

    public static final class Joined<T> extends Pipe<T> implements Source {
        private final Puller<T> first;
        private final Puller<T> second;

        public Joined(Stream<? extends T> first, Stream<? extends T> second) {
            if (first == null || second == null) throw new NullPointerException();
            this.first = Puller.<T>of(first);
            this.second = Puller.<T>of(second);
        }

        protected long knownSize() {
            long a = first.knownSize();
            long b = second.knownSize();
            return a < 0 || b < 0 || a + b < 0 ? -1 : a + b;
        }

        public boolean pushOne() {
            Puller<T> part = first.hasNext() ? first : second;
            if (!part.hasNext()) return false;
            next.take(part.next());
            return true;
        }

        public void pushAll() {
            if (canStopEarly()) {
                while (!satisfied && pushOne()) {}
            } else {
                Consumer<T> onward = item -> next.take(item);
                first.forEachRemaining(onward);
                second.forEachRemaining(onward);
            }
        }
    }
}
