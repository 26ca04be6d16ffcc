package java.util.function;

/** A function of two {@code double} values. */
@FunctionalInterface
public interface DoubleBinaryOperator {
    double applyAsDouble(double a, double b);
}
