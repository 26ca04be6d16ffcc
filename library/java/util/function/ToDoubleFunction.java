package java.util.function;

/** A function from an object to {@code double}. */
@FunctionalInterface
public interface ToDoubleFunction<T> {
    double applyAsDouble(T a);
}
