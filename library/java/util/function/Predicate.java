package java.util.function;

import java.util.Objects;

/** A test of a value. */
@FunctionalInterface
public interface Predicate<T> {
    boolean test(T a);

    default Predicate<T> negate() { return a -> !test(a); }

    default Predicate<T> and(Predicate<? super T> other) {
        Objects.requireNonNull(other);
        return a -> test(a) && other.test(a);
    }

    default Predicate<T> or(Predicate<? super T> other) {
        Objects.requireNonNull(other);
        return a -> test(a) || other.test(a);
    }

    static <T> Predicate<T> isEqual(Object wanted) { return a -> wanted == null ? a == null : wanted.equals(a); }

    @SuppressWarnings("unchecked")
    static <T> Predicate<T> not(Predicate<? super T> test) {
        Objects.requireNonNull(test);
        return (Predicate<T>) test.negate();
    }
}
