package java.util.function;

/** A function of two {@code int} values. */
@FunctionalInterface
public interface IntBinaryOperator {
    int applyAsInt(int a, int b);
}
