package java.util;

import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One {@code int}, or none. */
public final class OptionalInt {
    private static OptionalInt none;

    private boolean present;
    private int value;

    private OptionalInt() {}

    public static OptionalInt empty() {
        if (none == null) none = new OptionalInt();
        return none;
    }

    public static OptionalInt of(int value) {
        OptionalInt some = new OptionalInt();
        some.present = true;
        some.value = value;
        return some;
    }

    public boolean isPresent() { return present; }
    public boolean isEmpty() { return !present; }
    public int orElse(int fallback) { return present ? value : fallback; }
    public int orElseGet(IntSupplier fallback) { return present ? value : fallback.getAsInt(); }
    public int orElseThrow() { return getAsInt(); }
    public IntStream stream() { return present ? IntStream.of(value) : IntStream.empty(); }
    public int hashCode() { return Integer.hashCode(value); }
    public String toString() { return present ? "OptionalInt[" + value + "]" : "OptionalInt.empty"; }

    public int getAsInt() {
        if (!present) throw new NoSuchElementException("No value present");
        return value;
    }

    public <X extends Throwable> int orElseThrow(Supplier<? extends X> failure) throws X {
        if (!present) throw failure.get();
        return value;
    }

    public void ifPresent(IntConsumer action) {
        if (present) action.accept(value);
    }

    public void ifPresentOrElse(IntConsumer action, Runnable otherwise) {
        if (present) action.accept(value);
        else otherwise.run();
    }

    public boolean equals(Object other) {
        if (!(other instanceof OptionalInt) || present != ((OptionalInt) other).present) return false;
        return value == ((OptionalInt) other).value;
    }
}
