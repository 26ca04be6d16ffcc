package java.util.function;

import java.util.Objects;

/** An action on a value. */
@FunctionalInterface
public interface Consumer<T> {
    void accept(T a);

    default Consumer<T> andThen(Consumer<? super T> after) {
        Objects.requireNonNull(after);
        return a -> {
            accept(a);
            after.accept(a);
        };
    }
}
