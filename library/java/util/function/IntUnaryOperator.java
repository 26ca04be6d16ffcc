package java.util.function;

import java.util.Objects;

/** A function from {@code int} to {@code int}. */
@FunctionalInterface
public interface IntUnaryOperator {
    int applyAsInt(int a);

    default IntUnaryOperator compose(IntUnaryOperator before) {
        Objects.requireNonNull(before);
        return a -> applyAsInt(before.applyAsInt(a));
    }

    default IntUnaryOperator andThen(IntUnaryOperator after) {
        Objects.requireNonNull(after);
        return a -> after.applyAsInt(applyAsInt(a));
    }

    static IntUnaryOperator identity() { return a -> a; }
}
