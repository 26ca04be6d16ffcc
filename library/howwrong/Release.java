package howwrong;

/** For the few places where the JDK's releases behave differently. */
public final class Release {
    private Release() {}

    /** An exercise in an older release gets another body for this, from src/java/library.rs. */
    public static int number() { return 25; }
}
