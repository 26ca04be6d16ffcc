package java.util.stream;

/** A way to gather a stream. Its parts cannot be asked for. */
public interface Collector<T, A, R> {}
