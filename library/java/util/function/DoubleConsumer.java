package java.util.function;

import java.util.Objects;

/** An action on one {@code double}. */
@FunctionalInterface
public interface DoubleConsumer {
    void accept(double a);

    default DoubleConsumer andThen(DoubleConsumer after) {
        Objects.requireNonNull(after);
        return a -> {
            accept(a);
            after.accept(a);
        };
    }
}
