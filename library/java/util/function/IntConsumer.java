package java.util.function;

import java.util.Objects;

/** An action on one {@code int}. */
@FunctionalInterface
public interface IntConsumer {
    void accept(int a);

    default IntConsumer andThen(IntConsumer after) {
        Objects.requireNonNull(after);
        return a -> {
            accept(a);
            after.accept(a);
        };
    }
}
