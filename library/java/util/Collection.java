package java.util;

import howwrong.stream.Sources;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A group of items. */
public interface Collection<E> extends Iterable<E> {
    int size();
    boolean isEmpty();
    boolean contains(Object item);
    Iterator<E> iterator();
    Object[] toArray();
    <T> T[] toArray(T[] target);
    boolean add(E item);
    boolean remove(Object item);
    boolean containsAll(Collection<?> other);
    boolean addAll(Collection<? extends E> other);
    boolean removeAll(Collection<?> other);
    boolean retainAll(Collection<?> other);
    void clear();

    default <T> T[] toArray(IntFunction<T[]> maker) { return toArray(maker.apply(0)); }

    default boolean removeIf(Predicate<? super E> test) {
        Objects.requireNonNull(test);
        boolean changed = false;
        for (Iterator<E> cursor = iterator(); cursor.hasNext(); ) {
            if (!test.test(cursor.next())) continue;
            cursor.remove();
            changed = true;
        }
        return changed;
    }

    default Stream<E> stream() { return new Sources.OfCollection<E>(this); }
}
