/** Lets the other classes compile. {@code LibraryTruth} writes the real one before anything runs. */
final class Probes {
    static void run(int probe, Values v) throws Throwable {
        throw new AssertionError("the probes have not been generated");
    }
}
