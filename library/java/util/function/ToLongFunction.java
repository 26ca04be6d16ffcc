package java.util.function;

/** A function from an object to {@code long}. */
@FunctionalInterface
public interface ToLongFunction<T> {
    long applyAsLong(T a);
}
