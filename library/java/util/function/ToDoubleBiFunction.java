package java.util.function;

/** A function from two objects to {@code double}. */
@FunctionalInterface
public interface ToDoubleBiFunction<T, U> {
    double applyAsDouble(T a, U b);
}
