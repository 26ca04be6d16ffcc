package java.util.function;

import java.util.Objects;

/** A test of one {@code long}. */
@FunctionalInterface
public interface LongPredicate {
    boolean test(long a);

    default LongPredicate negate() { return a -> !test(a); }

    default LongPredicate and(LongPredicate other) {
        Objects.requireNonNull(other);
        return a -> test(a) && other.test(a);
    }

    default LongPredicate or(LongPredicate other) {
        Objects.requireNonNull(other);
        return a -> test(a) || other.test(a);
    }
}
