package howwrong.stream;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The end of a stream that is read through an iterator. It runs the source only until an item comes out. */
@SuppressWarnings("unchecked")
final class Puller<T> extends Stage implements Iterator<T> {
    private final ArrayList<Object> waiting = new ArrayList<Object>();
    private int served;
    private boolean started;
    private boolean ended;
    /** Where items go in place of {@code waiting}, if anywhere. */
    private Consumer<? super T> direct;

    static <T> Puller<T> of(Stream<? extends T> stream) {
        Puller<T> puller = new Puller<T>();
        ((Pipe<?>) stream).link(puller);
        return puller;
    }

    protected long knownSize() { return previous.knownSize(); }
    boolean stops() { return direct == null; }

    public void take(Object item) {
        if (direct == null) waiting.add(item);
        else direct.accept((T) item);
    }

    public boolean hasNext() {
        if (served < waiting.size()) return true;
        started = true;
        waiting.clear();
        served = 0;
        Stage source = source();
        while (!ended && waiting.isEmpty()) {
            if (!source.satisfied && ((Source) source).pushOne()) continue;
            ended = true;
            releaseFrom(source);
        }
        return !waiting.isEmpty();
    }

    public T next() {
        if (!hasNext()) throw new NoSuchElementException();
        return (T) waiting.get(served++);
    }

    public void forEachRemaining(Consumer<? super T> action) {
        Objects.requireNonNull(action);
        if (started) {
            while (hasNext()) action.accept(next());
        } else {
            started = ended = true;
            direct = action;
            pull();
        }
    }
}
