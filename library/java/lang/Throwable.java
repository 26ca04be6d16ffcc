package java.lang;

import howwrong.Host;
import java.io.PrintStream;
import java.io.Serializable;

public class Throwable implements Serializable {
    boolean raisedByHost;
    int index;
    int length;
    private String message;
    private Throwable cause;
    private boolean causeIsSet;
    private boolean ignoresSuppressed;
    private Throwable[] suppressed;

    public Throwable() {
        fillInStackTrace();
    }

    public Throwable(String message) {
        fillInStackTrace();
        this.message = message;
    }

    public Throwable(String message, Throwable cause) {
        this(message, cause, true, true);
    }

    public Throwable(Throwable cause) {
        this(cause == null ? null : cause.toString(), cause, true, true);
    }

    protected Throwable(String message, Throwable cause, boolean suppresses, boolean hasTrace) {
        if (hasTrace) fillInStackTrace();
        this.message = message;
        this.cause = cause;
        causeIsSet = true;
        ignoresSuppressed = !suppresses;
    }

    public String getMessage() {
        return message;
    }

    public String getLocalizedMessage() {
        return getMessage();
    }

    public Throwable getCause() {
        return cause;
    }

    public Throwable initCause(Throwable cause) {
        if (causeIsSet) {
            throw new IllegalStateException("Can't overwrite cause with " + (cause == null ? "a null" : cause), this);
        }
        if (cause == this) throw new IllegalArgumentException("Self-causation not permitted", this);
        this.cause = cause;
        causeIsSet = true;
        return this;
    }

    public final void addSuppressed(Throwable other) {
        if (other == this) throw new IllegalArgumentException("Self-suppression not permitted", other);
        if (other == null) throw new NullPointerException("Cannot suppress a null exception.");
        if (ignoresSuppressed) return;
        Throwable[] earlier = getSuppressed();
        suppressed = (Throwable[]) Host.slice(earlier, 0, earlier.length + 1);
        suppressed[earlier.length] = other;
    }

    public final Throwable[] getSuppressed() {
        return suppressed == null ? new Throwable[0] : suppressed.clone();
    }

    public Throwable fillInStackTrace() {
        return this;
    }

    public void printStackTrace() {
        printStackTrace(System.err);
    }

    public void printStackTrace(PrintStream stream) {
        stream.println(this);
        stream.print(String.unknown());
    }

    @Override
    public String toString() {
        String text = getLocalizedMessage();
        return text == null ? getClass().getName() : getClass().getName() + ": " + text;
    }
}
