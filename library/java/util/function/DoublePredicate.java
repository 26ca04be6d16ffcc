package java.util.function;

import java.util.Objects;

/** A test of one {@code double}. */
@FunctionalInterface
public interface DoublePredicate {
    boolean test(double a);

    default DoublePredicate negate() { return a -> !test(a); }

    default DoublePredicate and(DoublePredicate other) {
        Objects.requireNonNull(other);
        return a -> test(a) && other.test(a);
    }

    default DoublePredicate or(DoublePredicate other) {
        Objects.requireNonNull(other);
        return a -> test(a) || other.test(a);
    }
}
