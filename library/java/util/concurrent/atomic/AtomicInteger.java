package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/** A mutable {@code int}. There is only ever one thread. */
@SuppressWarnings("serial")
public class AtomicInteger extends Number implements Serializable {
    private int current;

    public AtomicInteger() {}
    public AtomicInteger(int first) { current = first; }

    public final int get() { return current; }
    public final void set(int value) { current = value; }
    public final int getAndIncrement() { return current++; }
    public final int getAndDecrement() { return current--; }
    public final int incrementAndGet() { return ++current; }
    public final int decrementAndGet() { return --current; }
    public final int addAndGet(int amount) { return current += amount; }
    public final int getAndAdd(int amount) { return getAndSet(current + amount); }
    public final int updateAndGet(IntUnaryOperator change) { return update(change, false); }
    public final int getAndUpdate(IntUnaryOperator change) { return update(change, true); }
    public int intValue() { return current; }
    public long longValue() { return current; }
    public float floatValue() { return current; }
    public double doubleValue() { return current; }
    public String toString() { return "" + current; }

    public final int accumulateAndGet(int amount, IntBinaryOperator join) {
        return update(old -> join.applyAsInt(old, amount), false);
    }

    public final int getAndAccumulate(int amount, IntBinaryOperator join) {
        return update(old -> join.applyAsInt(old, amount), true);
    }

    private int update(IntUnaryOperator change, boolean returnsOld) {
        while (true) {
            int old = current;
            if (compareAndSet(old, change.applyAsInt(old))) return returnsOld ? old : current;
        }
    }

    public final int getAndSet(int value) {
        int old = current;
        current = value;
        return old;
    }

    public final boolean compareAndSet(int expected, int value) {
        if (current != expected) return false;
        current = value;
        return true;
    }
}
