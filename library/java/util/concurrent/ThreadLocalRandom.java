package java.util.concurrent;

import java.util.Random;

public final class ThreadLocalRandom extends Random {
    private static final ThreadLocalRandom ONLY = new ThreadLocalRandom();

    private ThreadLocalRandom() {}

    public static ThreadLocalRandom current() {
        return ONLY;
    }

    @Override
    protected boolean takesDraws() {
        return true;
    }

    @Override
    public void setSeed(long seed) {
        throw new UnsupportedOperationException();
    }
}
