package java.util;

import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** One {@code double}, or none. */
public final class OptionalDouble {
    private static OptionalDouble none;

    private boolean present;
    private double value;

    private OptionalDouble() {}

    public static OptionalDouble empty() {
        if (none == null) none = new OptionalDouble();
        return none;
    }

    public static OptionalDouble of(double value) {
        OptionalDouble some = new OptionalDouble();
        some.present = true;
        some.value = value;
        return some;
    }

    public boolean isPresent() { return present; }
    public boolean isEmpty() { return !present; }
    public double orElse(double fallback) { return present ? value : fallback; }
    public double orElseGet(DoubleSupplier fallback) { return present ? value : fallback.getAsDouble(); }
    public double orElseThrow() { return getAsDouble(); }
    public DoubleStream stream() { return present ? DoubleStream.of(value) : DoubleStream.empty(); }
    public int hashCode() { return Double.hashCode(value); }
    public String toString() { return present ? "OptionalDouble[" + value + "]" : "OptionalDouble.empty"; }

    public double getAsDouble() {
        if (!present) throw new NoSuchElementException("No value present");
        return value;
    }

    public <X extends Throwable> double orElseThrow(Supplier<? extends X> failure) throws X {
        if (!present) throw failure.get();
        return value;
    }

    public void ifPresent(DoubleConsumer action) {
        if (present) action.accept(value);
    }

    public void ifPresentOrElse(DoubleConsumer action, Runnable otherwise) {
        if (present) action.accept(value);
        else otherwise.run();
    }

    public boolean equals(Object other) {
        if (!(other instanceof OptionalDouble) || present != ((OptionalDouble) other).present) return false;
        return Double.compare(value, ((OptionalDouble) other).value) == 0;
    }
}
