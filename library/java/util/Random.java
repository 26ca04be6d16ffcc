package java.util;

import howwrong.Host;
import java.io.Serializable;

/** The linear congruential generator that the API documentation specifies. Only a seeded one is modelled. */
@SuppressWarnings("serial")
public class Random implements Serializable {
    private static final long MULTIPLIER = 0x5DEECE66DL;
    private static final long STATE_MASK = (1L << 48) - 1;

    private long state;
    private boolean seeded;
    private boolean hasSpareGaussian;
    private double spareGaussian;

    /** Making one is harmless: only drawing from it is unsupported. */
    public Random() {}

    public Random(long seed) { setSeed(seed); }

    public void setSeed(long seed) {
        state = (seed ^ MULTIPLIER) & STATE_MASK;
        seeded = true;
        hasSpareGaussian = false;
    }

    protected int next(int bits) {
        if (!seeded) throw Host.unsupported("randomness");
        state = (state * MULTIPLIER + 11) & STATE_MASK;
        return (int) (state >>> 48 - bits);
    }

    public int nextInt() { return next(32); }
    public long nextLong() { return ((long) next(32) << 32) + next(32); }
    public boolean nextBoolean() { return next(1) != 0; }
    public float nextFloat() { return next(24) / (float) (1 << 24); }
    public double nextDouble() { return (((long) next(26) << 27) + next(27)) / (double) (1L << 53); }

    public int nextInt(int bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        int drawn = next(31);
        if ((bound & bound - 1) == 0) return (int) ((long) bound * drawn >> 31);
        while (isInLastPartialBlock(drawn, bound)) drawn = next(31);
        return drawn % bound;
    }

    public int nextInt(int from, int to) {
        if (from >= to) throw new IllegalArgumentException("bound must be greater than origin");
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
