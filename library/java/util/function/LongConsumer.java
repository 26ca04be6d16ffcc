package java.util.function;

import java.util.Objects;

/** An action on one {@code long}. */
@FunctionalInterface
public interface LongConsumer {
    void accept(long a);

    default LongConsumer andThen(LongConsumer after) {
        Objects.requireNonNull(after);
        return a -> {
            accept(a);
            after.accept(a);
        };
    }
}
