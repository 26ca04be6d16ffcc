package java.io;

/** Only a supertype here: it has no constructor that a program can call. */
public abstract class FilterOutputStream extends OutputStream {
    FilterOutputStream() {}
}
