package java.util;

import howwrong.Draws;
import howwrong.Host;
import java.io.Serializable;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** With a seed, the generator that the API documentation specifies. Without one, it takes the exercise's draws. */
@SuppressWarnings("serial")
public class Random implements Serializable {
    private static final long MULTIPLIER = 0x5DEECE66DL;
    private static final long STATE_MASK = (1L << 48) - 1;

    private long state;
    private boolean seeded;
    private boolean hasSpareGaussian;
    private double spareGaussian;

    public Random() {}

    public Random(long seed) { setSeed(seed); }

    public void setSeed(long seed) {
        state = (seed ^ MULTIPLIER) & STATE_MASK;
        seeded = true;
        hasSpareGaussian = false;
    }

    /** Not in the JDK: whether its numbers are the exercise's draws. A program's subclass may have its own bits. */
    protected boolean takesDraws() { return !seeded && getClass() == Random.class; }

    protected int next(int bits) {
        if (!seeded) throw Host.unsupported("an unseeded draw with no bound, or from a subclass of Random");
        state = (state * MULTIPLIER + 11) & STATE_MASK;
        return (int) (state >>> 48 - bits);
    }

    public int nextInt() { return next(32); }
    public long nextLong() { return ((long) next(32) << 32) + next(32); }
    public boolean nextBoolean() { return takesDraws() ? Draws.coin() : next(1) != 0; }

    public float nextFloat() {
        return takesDraws() ? Math.min((float) Draws.fraction(), 0x1.fffffep-1f) : next(24) / (float) (1 << 24);
    }

    public double nextDouble() {
        return takesDraws() ? Draws.fraction() : (((long) next(26) << 27) + next(27)) / (double) (1L << 53);
    }

    public double nextDouble(double bound) {
        if (!(bound > 0 && bound < Double.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException("bound must be finite and positive");
        }
        return nextDouble(0, bound);
    }

    public double nextDouble(double from, double to) {
        if (!(from < to)) throw new IllegalArgumentException("bound must be greater than origin");
        if (to - from == Double.POSITIVE_INFINITY) throw Host.unsupported("a draw from so wide a range");
        double drawn = nextDouble() * (to - from) + from;
        if (drawn >= to) throw Host.unsupported("a draw that rounds up to its bound");
        return drawn;
    }

    public int nextInt(int bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        if (takesDraws()) return (int) Draws.among(0, bound);
        int drawn = next(31);
        if ((bound & bound - 1) == 0) return (int) ((long) bound * drawn >> 31);
        while (isInLastPartialBlock(drawn, bound)) drawn = next(31);
        return drawn % bound;
    }

    public int nextInt(int from, int to) {
        if (from >= to) throw new IllegalArgumentException("bound must be greater than origin");
        if (takesDraws()) return (int) Draws.among(from, (long) to - from);
        int width = to - from;
        int drawn = nextInt();
        if ((width & width - 1) == 0) return from + (drawn & width - 1);
        if (width < 0) {
            while (drawn < from || drawn >= to) drawn = nextInt();
            return drawn;
        }
        while (isInLastPartialBlock(drawn >>> 1, width)) drawn = nextInt();
        return from + (drawn >>> 1) % width;
    }

    public long nextLong(long bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        return nextLong(0, bound);
    }

    public long nextLong(long from, long to) {
        if (from >= to) throw new IllegalArgumentException("bound must be greater than origin");
        long width = to - from;
        if (takesDraws()) return Draws.among(from, width);
        long drawn = nextLong();
        if ((width & width - 1) == 0) return from + (drawn & width - 1);
        if (width < 0) {
            while (drawn < from || drawn >= to) drawn = nextLong();
            return drawn;
        }
        while ((drawn >>> 1) - (drawn >>> 1) % width + width - 1 < 0) drawn = nextLong();
        return from + (drawn >>> 1) % width;
    }

    public IntStream ints(int from, int to) {
        if (from >= to) throw new IllegalArgumentException("bound must be greater than origin");
        return IntStream.generate(() -> nextInt(from, to));
    }

    public IntStream ints(long size, int from, int to) {
        IntStream places = places(size);
        if (from >= to) throw new IllegalArgumentException("bound must be greater than origin");
        return places.map(place -> nextInt(from, to));
    }

    public DoubleStream doubles(long size) {
        return places(size).mapToDouble(place -> nextDouble());
    }

    private static IntStream places(long size) {
        if (size < 0) throw new IllegalArgumentException("size must be non-negative");
        if (size > Integer.MAX_VALUE) throw Host.unsupported("a stream of billions of random numbers");
        return IntStream.range(0, (int) size);
    }

    /** Such a draw would favour the small remainders. */
    private static boolean isInLastPartialBlock(int drawn, int bound) { return drawn - drawn % bound + bound - 1 < 0; }

    /** By the polar method, which makes two at a time. */
    public double nextGaussian() {
        hasSpareGaussian = !hasSpareGaussian;
        if (!hasSpareGaussian) return spareGaussian;
        while (true) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square == 0 || square >= 1) continue;
            double scale = Math.sqrt(-2 * StrictMath.log(square) / square);
            spareGaussian = y * scale;
            return x * scale;
        }
    }
}
