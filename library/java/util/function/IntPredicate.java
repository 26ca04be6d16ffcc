package java.util.function;

import java.util.Objects;

/** A test of one {@code int}. */
@FunctionalInterface
public interface IntPredicate {
    boolean test(int a);

    default IntPredicate negate() { return a -> !test(a); }

    default IntPredicate and(IntPredicate other) {
        Objects.requireNonNull(other);
        return a -> test(a) && other.test(a);
    }

    default IntPredicate or(IntPredicate other) {
        Objects.requireNonNull(other);
        return a -> test(a) || other.test(a);
    }
}
