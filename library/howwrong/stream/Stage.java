package howwrong.stream;

/**
 * One link of a stream. A stream is used once, so the object that the program holds is also the one that items are
 * pushed through, one at a time from the source.
 */
public abstract class Stage {
    protected Stage next;
    Stage previous;
    /** Whether the later stages want no more items from this one. */
    protected boolean satisfied;

    /** Only stages that follow a stream of objects override this. */
    public void take(Object item) { throw new AssertionError(); }

    /** Only stages that follow a stream of ints override this. */
    public void take(int item) { throw new AssertionError(); }

    /** The number of items that this stage will give, if the JDK would know it without running. Otherwise -1. */
    protected long knownSize() { return -1; }

    /** Whether the items are known to be in their natural order, so that sorting is skipped. */
    boolean isSorted() { return false; }

    boolean isDistinct() { return false; }

    /** Whether this stage may decide that it has had enough. */
    boolean stops() { return false; }

    /** Whether this stage holds items back until {@link #release}. */
    boolean holdsBack() { return false; }

    void release() {}

    /** Called on a stage that ends a stream, and was run by {@link #runBegun}, before items flow towards it. */
    void begin() {}

    /** Begins the last stage, unless one on the way will hold the items back. */
    final void beginOnward() {
        Stage stage = next;
        while (stage.next != null && !stage.holdsBack()) stage = stage.next;
        if (stage.next == null) stage.begin();
    }

    final void link(Stage stage) {
        if (next != null) throw new IllegalStateException("stream has already been operated upon or closed");
        next = stage;
        stage.previous = this;
    }

    public final void close() {
        if (next == null) next = new Tally();
    }

    final Stage source() {
        Stage stage = this;
        while (stage.previous != null) stage = stage.previous;
        return stage;
    }

    /** Tells the earlier stages to stop. */
    final void stop() {
        for (Stage stage = previous; stage != null; stage = stage.previous) {
            stage.satisfied = true;
            if (stage.holdsBack()) return;
        }
    }

    protected final boolean canStopEarly() {
        for (Stage stage = source(); stage != null; stage = stage.next) {
            if (stage.stops()) return true;
        }
        return false;
    }

    /** Runs the stream into {@code last}. */
    final void run(Stage last) {
        link(last);
        last.pull();
    }

    final void runBegun(Stage last) {
        link(last);
        source().beginOnward();
        last.pull();
    }

    /** Runs the stream that ends in this stage. */
    final void pull() {
        Stage source = source();
        ((Source) source).pushAll();
        releaseFrom(source);
    }

    final void releaseFrom(Stage source) {
        for (Stage stage = source.next; stage != this; stage = stage.next) stage.release();
    }

    public final long count() {
        Tally tally = new Tally();
        link(tally);
        long size = knownSize();
        if (size >= 0) return size;
        tally.pull();
        return tally.count;
    }

    private static final class Tally extends Stage {
        long count;

        public void take(Object item) { count++; }
        public void take(int item) { count++; }
    }
}
