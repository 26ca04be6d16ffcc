package java.util.function;

/** A function from an object to {@code int}. */
@FunctionalInterface
public interface ToIntFunction<T> {
    int applyAsInt(T a);
}
