package howwrong.stream;

import howwrong.Release;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The stages of object streams that remember something from item to item. */
@SuppressWarnings("unchecked")
final class Steps {
    private Steps() {}

    /** Passes on some of the items that it takes, in the same order. */
    private abstract static class Selection<T> extends Pipe<T> {
        boolean isSorted() { return previous.isSorted(); }
        boolean isDistinct() { return previous.isDistinct(); }
    }

    static class Same<T> extends Selection<T> {
        protected long knownSize() { return previous.knownSize(); }
        public void take(Object item) { next.take(item); }
    }

    static final class Watched<T> extends Same<T> {
        private final Consumer<? super T> action;

        Watched(Consumer<? super T> action) { this.action = Objects.requireNonNull(action); }

        public void take(Object item) {
            action.accept((T) item);
            next.take(item);
        }
    }

    static final class Limited<T> extends Selection<T> {
        private long left;

        Limited(long count) {
            if (count < 0) throw new IllegalArgumentException("" + count);
            left = count;
        }

        protected long knownSize() { return Math.min(previous.knownSize(), left); }
        boolean stops() { return true; }

        public void take(Object item) {
            next.take(item);
            if (--left == 0) stop();
        }
    }

    static final class Skipped<T> extends Selection<T> {
        private long left;

        Skipped(long count) {
            if (count < 0) throw new IllegalArgumentException("" + count);
            left = count;
        }

        protected long knownSize() {
            long size = previous.knownSize();
            return size < 0 ? -1 : Math.max(0, size - left);
        }

        public void take(Object item) {
            if (left > 0) left--;
            else next.take(item);
        }
    }

    /** Keeps, or drops, the items before the first that fails a test. */
    static final class Prefix<T> extends Selection<T> {
        private final Predicate<? super T> test;
        private final boolean keeps;
        private boolean inPrefix = true;

        Prefix(Predicate<? super T> test, boolean keeps) {
            this.test = Objects.requireNonNull(test);
            this.keeps = keeps;
        }

        boolean stops() { return keeps; }

        public void take(Object item) {
            inPrefix = inPrefix && test.test((T) item);
            if (inPrefix == keeps) next.take(item);
            else if (keeps) stop();
        }
    }

    /** In sorted items it looks only at the latest, as the JDK does. */
    static final class Distinct<T> extends Selection<T> {
        private boolean started;
        private boolean passesAll;
        private HashSet<Object> seen;
        private Object latest;

        boolean isDistinct() { return true; }

        public void take(Object item) {
            if (!started) {
                passesAll = previous.isDistinct();
                if (!passesAll && !previous.isSorted()) seen = new HashSet<Object>();
            }
            boolean isNew = seen != null ? seen.add(item) : passesAll || !started || !Objects.equals(item, latest);
            started = true;
            if (!isNew) return;
            latest = item;
            next.take(item);
        }
    }

    static final class Sorted<T> extends Pipe<T> {
        /** Null for the natural order. */
        private final Comparator<? super T> order;
        private final ArrayList<T> held = new ArrayList<T>();

        Sorted(Comparator<? super T> order) { this.order = order; }

        protected long knownSize() { return previous.knownSize(); }
        boolean isSorted() { return order == null; }
        boolean isDistinct() { return previous.isDistinct(); }
        boolean holdsBack() { return true; }
        public void take(Object item) { held.add((T) item); }

        void release() {
            held.sort(order);
            beginOnward();
            Object[] items = held.toArray();
            for (int i = 0; i < items.length && !satisfied; i++) next.take(items[i]);
        }
    }

    static final class Flattened<T, R> extends Pipe<R> {
        private final Function<? super T, ? extends Stream<? extends R>> expand;

        Flattened(Function<? super T, ? extends Stream<? extends R>> expand) {
            this.expand = Objects.requireNonNull(expand);
        }

        public void take(Object item) {
            Stream<R> inner = (Stream<R>) expand.apply((T) item);
            if (inner == null) return;
            if (!canStopEarly()) {
                inner.forEach(part -> next.take(part));
            } else if (Release.number() < 25) {
                for (Iterator<R> cursor = inner.iterator(); !satisfied && cursor.hasNext(); ) next.take(cursor.next());
            } else {
                inner.allMatch(part -> {
                    if (!satisfied) next.take(part);
                    return !satisfied;
                });
            }
        }
    }
}
