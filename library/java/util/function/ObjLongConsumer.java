package java.util.function;

/** An action on an object and one {@code long}. */
@FunctionalInterface
public interface ObjLongConsumer<T> {
    void accept(T a, long b);
}
