package java.util.function;

/** A function of two {@code long} values. */
@FunctionalInterface
public interface LongBinaryOperator {
    long applyAsLong(long a, long b);
}
