package java.util;

import java.util.function.IntConsumer;
import java.util.function.LongConsumer;

/** The count, sum and extremes of some {@code long} values. */
public class LongSummaryStatistics implements LongConsumer, IntConsumer {
    private long count;
    private long sum;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;

    public LongSummaryStatistics() {}

    public void accept(int value) { accept((long) value); }

    public void accept(long value) {
        count++;
        sum += value;
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
    }

    public void combine(LongSummaryStatistics other) {
        count += other.count;
        sum += other.sum;
        least = Math.min(least, other.least);
        greatest = Math.max(greatest, other.greatest);
    }

    public final long getCount() { return count; }
    public final long getSum() { return sum; }
    public final long getMin() { return least; }
    public final long getMax() { return greatest; }
    public final double getAverage() { return count == 0 ? 0.0 : (double) sum / count; }

    public String toString() {
        return getClass().getSimpleName() + "{count=" + count + ", sum=" + sum + ", min=" + least + ", average="
                + String.format("%f", getAverage()) + ", max=" + greatest + "}";
    }
}
