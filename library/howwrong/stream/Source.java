package howwrong.stream;

/** The first stage of a stream. */
public interface Source {
    /** Passes on the next item. False if there is none. */
    boolean pushOne();

    /** Passes on items until they run out, or the stage is satisfied. */
    void pushAll();
}
