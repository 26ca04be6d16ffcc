package java.util.stream;

import java.util.Iterator;

/** What all streams have. Parallel streams are not modelled. */
public interface BaseStream<T, S extends BaseStream<T, S>> extends AutoCloseable {
    Iterator<T> iterator();
    boolean isParallel();
    S sequential();
    void close();
}
