package java.util.function;

import java.util.Objects;

/** A function from {@code long} to {@code long}. */
@FunctionalInterface
public interface LongUnaryOperator {
    long applyAsLong(long a);

    default LongUnaryOperator compose(LongUnaryOperator before) {
        Objects.requireNonNull(before);
        return a -> applyAsLong(before.applyAsLong(a));
    }

    default LongUnaryOperator andThen(LongUnaryOperator after) {
        Objects.requireNonNull(after);
        return a -> after.applyAsLong(applyAsLong(a));
    }

    static LongUnaryOperator identity() { return a -> a; }
}
