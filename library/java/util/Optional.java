package java.util;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A value, or none. */
@SuppressWarnings("unchecked")
public final class Optional<T> {
    private static Optional<?> none;

    private final T value;

    private Optional(T value) { this.value = value; }

    public static <T> Optional<T> empty() {
        if (none == null) none = new Optional<T>(null);
        return (Optional<T>) none;
    }

    public static <T> Optional<T> of(T value) {
        if (value == null) throw new NullPointerException();
        return new Optional<T>(value);
    }

    public static <T> Optional<T> ofNullable(T value) { return value == null ? empty() : new Optional<T>(value); }

    public boolean isPresent() { return value != null; }
    public boolean isEmpty() { return value == null; }
    public T orElse(T fallback) { return value == null ? fallback : value; }
    public T orElseGet(Supplier<? extends T> fallback) { return value == null ? fallback.get() : value; }
    public T orElseThrow() { return get(); }
    public Stream<T> stream() { return Stream.<T>ofNullable(value); }
    public int hashCode() { return Objects.hashCode(value); }
    public String toString() { return value == null ? "Optional.empty" : "Optional[" + value + "]"; }

    public T get() {
        if (value == null) throw new NoSuchElementException("No value present");
        return value;
    }

    public <X extends Throwable> T orElseThrow(Supplier<? extends X> failure) throws X {
        if (value == null) throw failure.get();
        return value;
    }

    public void ifPresent(Consumer<? super T> action) {
        if (value != null) action.accept(value);
    }

    public void ifPresentOrElse(Consumer<? super T> action, Runnable otherwise) {
        if (value == null) otherwise.run();
        else action.accept(value);
    }

    public Optional<T> filter(Predicate<? super T> test) {
        Objects.requireNonNull(test);
        return value == null || test.test(value) ? this : Optional.<T>empty();
    }

    public <U> Optional<U> map(Function<? super T, ? extends U> change) {
        Objects.requireNonNull(change);
        return Optional.<U>ofNullable(value == null ? null : change.apply(value));
    }

    public <U> Optional<U> flatMap(Function<? super T, ? extends Optional<? extends U>> change) {
        Objects.requireNonNull(change);
        return (Optional<U>) Objects.<Object>requireNonNull(value == null ? this : change.apply(value));
    }

    public Optional<T> or(Supplier<? extends Optional<? extends T>> fallback) {
        Objects.requireNonNull(fallback);
        return (Optional<T>) Objects.<Object>requireNonNull(value == null ? fallback.get() : this);
    }

    public boolean equals(Object other) {
        return other instanceof Optional && Objects.equals(value, ((Optional<?>) other).value);
    }
}
