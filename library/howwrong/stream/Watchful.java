package howwrong.stream;

/** An iterator that can tell a stream whether its collection changed under it. */
public interface Watchful {
    boolean collectionChanged();
}
