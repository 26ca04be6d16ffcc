import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Year;
import java.util.Random;
import java.util.concurrent.atomic.*;

/**
 * Seeded values that are the same on the JVM and in the executors. The seed decides every draw. The two low bits of
 * {@code variant} only choose between values already drawn, so that it can be left unknown in a symbolic run.
 */
public class Numbers {
    private long state;
    private final int variant;

    Numbers(long seed, int variant) {
        state = seed;
        this.variant = variant;
    }

    long bits() {
        state = state * 6364136223846793005L + 1442695040888963407L;
        long mixed = (state ^ state >>> 32) * 0x2545f4914f6cdd1dL;
        return mixed ^ mixed >>> 29;
    }

    int pick(int count) {
        return (int) ((bits() >>> 1) % count);
    }

    boolean oneIn(int count) {
        return pick(count) == 0;
    }

    /** One of the parts of a list that backticks separate. */
    String oneOf(String list) {
        int start = pick(list.length() + 1);
        while (start > 0 && list.charAt(start - 1) != '`') start--;
        int end = list.indexOf('`', start);
        return list.substring(start, end < 0 ? list.length() : end);
    }

    boolean varies() {
        return (variant >> pick(2) & 1) != 0;
    }

    long either(long first, long second) {
        return varies() ? first : second;
    }

    public boolean anyBoolean() {
        return varies() ^ oneIn(2);
    }

    public int small() {
        int range = oneIn(3) ? 12 : 5;
        return (int) either(pick(range), pick(range)) - (oneIn(5) ? 2 : 0);
    }

    public int index() {
        return !oneIn(16) ? small() : oneIn(2) ? Integer.MAX_VALUE : Integer.MIN_VALUE;
    }

    public int radix() {
        return oneIn(3) ? pick(40) - 1 : oneIn(2) ? 16 : oneIn(2) ? 10 : 2;
    }

    private long whole(int size) {
        return switch (pick(6)) {
            case 0 -> pick(7) - 3;
            case 1 -> pick(300) - 150;
            case 2 -> (1L << size - 1) + pick(3) - 1;
            case 3 -> (1L << pick(size)) + pick(3) - 1;
            case 4 -> bits() >> 64 - size + pick(size);
            default -> pick(100000);
        };
    }

    public byte anyByte() {
        return (byte) either(whole(8), whole(8));
    }

    public short anyShort() {
        return (short) either(whole(16), whole(16));
    }

    public int anyInt() {
        return (int) either(whole(32), whole(32));
    }

    public long anyLong() {
        return either(whole(64), whole(64));
    }

    /** These have few digits, so that JDK 17 prints them in their shortest form too. */
    private double real() {
        double[] edges = {0.0, -0.0, 0.5, 1, 2.5, 1e7, 9999999, 0.001, 1e-4, 0.045, 999.995, 1234567.5, 1e-10, 1e15,
            Double.NaN, Double.POSITIVE_INFINITY};
        double size = switch (pick(5)) {
            case 0 -> edges[pick(edges.length)];
            case 1 -> pick(2000) / 8.0;
            case 2 -> pick(20000) / 1000.0;
            case 3 -> pick(3000000) / 100.0;
            default -> pick(100) / (pick(9) + 1.0);
        };
        return oneIn(3) ? -size : size;
    }

    public double anyDouble() {
        double first = real();
        double second = real();
        return varies() ? first : second;
    }

    public float anyFloat() {
        double value = anyDouble();
        return Math.abs(value) == 1e15 ? 0.1f : (float) value;
    }

    public Byte anyByteBox() {
        return anyByte();
    }

    public Short anyShortBox() {
        return anyShort();
    }

    public Integer anyIntBox() {
        return anyInt();
    }

    public Long anyLongBox() {
        return anyLong();
    }

    public Float anyFloatBox() {
        return anyFloat();
    }

    public Double anyDoubleBox() {
        return anyDouble();
    }

    public Boolean anyBooleanBox() {
        return anyBoolean();
    }

    public Number anyNumber() {
        Number[] choices = {anyByte(), anyShort(), anyInt(), anyLong(), anyFloat(), anyDouble()};
        return oneIn(8) ? anyBigInteger() : oneIn(8) ? anyBigDecimal() : choices[pick(choices.length)];
    }

    public BigInteger anyBigInteger() {
        BigInteger value = BigInteger.valueOf(oneIn(2) ? small() : anyLong());
        while (oneIn(4)) value = value.shiftLeft(pick(70)).add(BigInteger.valueOf(whole(64)));
        return value;
    }

    public BigDecimal anyBigDecimal() {
        return new BigDecimal(oneIn(4) ? anyBigInteger() : BigInteger.valueOf((pick(400) - 100) * 5), pick(8) - 2);
    }

    public MathContext anyMathContext() {
        return new MathContext(pick(8), anyRoundingMode());
    }

    public Year anyYear() {
        return Year.of(oneIn(2) ? 100 * pick(30) : 1990 + pick(30));
    }

    public AtomicInteger anyAtomicInteger() {
        return new AtomicInteger(anyInt());
    }

    public AtomicLong anyAtomicLong() {
        return new AtomicLong(anyLong());
    }

    public AtomicBoolean anyAtomicBoolean() {
        return new AtomicBoolean(anyBoolean());
    }

    public Random anyRandom() {
        return new Random(anyLong());
    }

    public RoundingMode anyRoundingMode() {
        return RoundingMode.values()[pick(8)];
    }
}
