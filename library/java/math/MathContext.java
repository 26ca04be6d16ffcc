package java.math;

import howwrong.Host;
import java.io.Serializable;

/** A number of significant digits, of which 0 means all, and a way to round to them. */
public final class MathContext implements Serializable {
    public static final MathContext UNLIMITED = new MathContext(0);
    public static final MathContext DECIMAL32 = new MathContext(7, RoundingMode.HALF_EVEN);
    public static final MathContext DECIMAL64 = new MathContext(16, RoundingMode.HALF_EVEN);
    public static final MathContext DECIMAL128 = new MathContext(34, RoundingMode.HALF_EVEN);

    final int digits;
    final RoundingMode mode;

    public MathContext(int digits) { this(digits, RoundingMode.HALF_UP); }

    public MathContext(int digits, RoundingMode mode) {
        if (digits < 0) throw new IllegalArgumentException("Digits < 0");
        if (mode == null) throw new NullPointerException("null RoundingMode");
        this.digits = digits;
        this.mode = mode;
    }

    public int getPrecision() { return digits; }
    public RoundingMode getRoundingMode() { return mode; }
    public int hashCode() { throw Host.unsupported("the hash code of a MathContext, which differs between runs"); }
    public String toString() { return "precision=" + digits + " roundingMode=" + mode; }

    public boolean equals(Object other) {
        return other instanceof MathContext && digits == ((MathContext) other).digits
                && mode == ((MathContext) other).mode;
    }
}
