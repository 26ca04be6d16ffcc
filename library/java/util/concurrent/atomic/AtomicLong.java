package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** A mutable {@code long}. There is only ever one thread. */
@SuppressWarnings("serial")
public class AtomicLong extends Number implements Serializable {
    private long current;

    public AtomicLong() {}
    public AtomicLong(long first) { current = first; }

    public final long get() { return current; }
    public final void set(long value) { current = value; }
    public final long getAndIncrement() { return current++; }
    public final long getAndDecrement() { return current--; }
    public final long incrementAndGet() { return ++current; }
    public final long decrementAndGet() { return --current; }
    public final long addAndGet(long amount) { return current += amount; }
    public final long getAndAdd(long amount) { return getAndSet(current + amount); }
    public final long updateAndGet(LongUnaryOperator change) { return update(change, false); }
    public final long getAndUpdate(LongUnaryOperator change) { return update(change, true); }
    public int intValue() { return (int) current; }
    public long longValue() { return current; }
    public float floatValue() { return current; }
    public double doubleValue() { return current; }
    public String toString() { return "" + current; }

    public final long accumulateAndGet(long amount, LongBinaryOperator join) {
        return update(old -> join.applyAsLong(old, amount), false);
    }

    public final long getAndAccumulate(long amount, LongBinaryOperator join) {
        return update(old -> join.applyAsLong(old, amount), true);
    }

    private long update(LongUnaryOperator change, boolean returnsOld) {
        while (true) {
            long old = current;
            if (compareAndSet(old, change.applyAsLong(old))) return returnsOld ? old : current;
        }
    }

    public final long getAndSet(long value) {
        long old = current;
        current = value;
        return old;
    }

    public final boolean compareAndSet(long expected, long value) {
        if (current != expected) return false;
        current = value;
        return true;
    }
}
