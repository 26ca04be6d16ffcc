package java.util.function;

import java.util.Objects;

/** A function of one value. */
@FunctionalInterface
public interface Function<T, R> {
    R apply(T a);

    default <V> Function<V, R> compose(Function<? super V, ? extends T> before) {
        Objects.requireNonNull(before);
        return a -> apply(before.apply(a));
    }

    default <V> Function<T, V> andThen(Function<? super R, ? extends V> after) {
        Objects.requireNonNull(after);
        return a -> after.apply(apply(a));
    }

    static <T> Function<T, T> identity() { return a -> a; }
}
