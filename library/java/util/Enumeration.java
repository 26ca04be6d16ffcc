package java.util;

/** The iterator of the oldest collections. */
public interface Enumeration<E> {
    boolean hasMoreElements();
    E nextElement();
}
