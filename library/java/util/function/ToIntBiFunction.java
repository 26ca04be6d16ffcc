package java.util.function;

/** A function from two objects to {@code int}. */
@FunctionalInterface
public interface ToIntBiFunction<T, U> {
    int applyAsInt(T a, U b);
}
