import java.io.*;
import java.util.*;

/** One run of one probe: where its values come from, and what it has shown. */
public final class Values extends Surroundings {
    record Point(int x, double y) {}

    private static final int WITH_MESSAGES = 0;
    private static final int DIGEST = 2;

    /** False while the arguments are still being drawn. */
    boolean isCalling;
    private final Shown shown;

    private Values(int probe, int seed, int variant, int detail) {
        super(probe * 1000003L + seed, variant, new Log(detail == DIGEST));
        shown = new Shown(this, new Log(detail == DIGEST), detail == WITH_MESSAGES);
    }

    /** What both sides run. Detail 1 leaves out exceptions' messages, since some differ between JVMs. */
    public static String run(int probe, int seed, int variant, int detail) {
        Values values = new Values(probe, seed, variant, detail);
        try {
            Probes.run(probe, values);
        } catch (Throwable thrown) {
            values.shown.text.append(values.isCalling ? "threw " : "had no arguments ");
            values.shown.add(thrown);
        }
        for (int i = 0; values.isCalling && i < values.watched.size(); i++) {
            values.shown.text.append(" | ");
            values.shown.addState(values.watched.get(i));
        }
        if (values.hasFiles) values.shown.addFiles();
        return values.shown.text + " | " + values.calls;
    }

    /** Reads the arguments of {@link #run} from the start of standard input. */
    public static void main(String[] arguments) throws IOException {
        InputStream in = System.in;
        System.out.print(run(in.read() * 128 + in.read(), in.read(), in.read(), in.read()));
    }

    void result(Object result) {
        shown.addResult(result);
    }

    void result(ListIterator result) {
        hasListIterator = true;
        shown.addResult(result);
    }

    void result(long result) {
        shown.text.append(result);
    }

    void result(double result) {
        shown.text.append(Double.doubleToLongBits(result));
    }

    /** Whether to pass {@code null}. */
    boolean omits() {
        return oneIn(30);
    }

    public Object anyObject() {
        return oneIn(12) ? anyString() : oneIn(12) ? anyNumber() : key();
    }

    public Comparable anyComparable() {
        return oneIn(4) ? anyString() : (Comparable) small();
    }

    public Record anyRecord() {
        return new Point(small(), anyDouble());
    }

    public Object withObjectsMethods() {
        return oneIn(2) ? new Object() : oneIn(2) ? anyInts() : anyRecord();
    }

    /** Often the receiver, or something equal to it. */
    public Object alike() {
        Object receiver = watched.isEmpty() ? null : watched.get(watched.size() - 1);
        if (oneIn(4)) return receiver;
        if (oneIn(3)) return anyObject();
        if (receiver instanceof List list) return oneIn(3) ? anyList() : new LinkedList(list);
        if (receiver instanceof Set set) return oneIn(3) ? anySet() : new HashSet(set);
        if (receiver instanceof Map map) return oneIn(3) ? anyMap() : new HashMap(map);
        return receiver instanceof Number ? anyNumber() : receiver instanceof String text ? new String(text)
            : anyString();
    }

    /** Half of them are raised by an instruction. */
    public Throwable anyThrowable() {
        try {
            int[] pair = new int[oneIn(8) ? -2 : 2];
            if (oneIn(2)) pair[small()] = 1 / small() + "ab".charAt(small());
        } catch (RuntimeException raised) {
            return raised;
        }
        return oneIn(2) ? new Error() : oneIn(2) ? anyIOException()
            : new IllegalStateException(anyString(), anyIOException());
    }

    public IOException anyIOException() {
        return new IOException(anyString());
    }
}
