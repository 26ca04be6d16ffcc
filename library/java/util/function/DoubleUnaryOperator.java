package java.util.function;

import java.util.Objects;

/** A function from {@code double} to {@code double}. */
@FunctionalInterface
public interface DoubleUnaryOperator {
    double applyAsDouble(double a);

    default DoubleUnaryOperator compose(DoubleUnaryOperator before) {
        Objects.requireNonNull(before);
        return a -> applyAsDouble(before.applyAsDouble(a));
    }

    default DoubleUnaryOperator andThen(DoubleUnaryOperator after) {
        Objects.requireNonNull(after);
        return a -> after.applyAsDouble(applyAsDouble(a));
    }

    static DoubleUnaryOperator identity() { return a -> a; }
}
