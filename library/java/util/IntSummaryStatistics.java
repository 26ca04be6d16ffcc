package java.util;

import java.util.function.IntConsumer;

/** The count, sum and extremes of some {@code int} values. */
public class IntSummaryStatistics implements IntConsumer {
    private long count;
    private long sum;
    private int least = Integer.MAX_VALUE;
    private int greatest = Integer.MIN_VALUE;

    public IntSummaryStatistics() {}

    public void accept(int value) {
        count++;
        sum += value;
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
    }

    public void combine(IntSummaryStatistics other) {
        count += other.count;
        sum += other.sum;
        least = Math.min(least, other.least);
        greatest = Math.max(greatest, other.greatest);
    }

    public final long getCount() { return count; }
    public final long getSum() { return sum; }
    public final int getMin() { return least; }
    public final int getMax() { return greatest; }
    public final double getAverage() { return count == 0 ? 0.0 : (double) sum / count; }

    public String toString() {
        return getClass().getSimpleName() + "{count=" + count + ", sum=" + sum + ", min=" + least + ", average="
                + String.format("%f", getAverage()) + ", max=" + greatest + "}";
    }
}
