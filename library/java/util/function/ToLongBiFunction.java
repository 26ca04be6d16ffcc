package java.util.function;

/** A function from two objects to {@code long}. */
@FunctionalInterface
public interface ToLongBiFunction<T, U> {
    long applyAsLong(T a, U b);
}
