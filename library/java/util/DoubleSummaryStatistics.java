package java.util;

import java.util.function.DoubleConsumer;

/** The count, sum and extremes of some {@code double} values. The sum is Kahan's, as in all of the JDK's streams. */
public class DoubleSummaryStatistics implements DoubleConsumer {
    private long count;
    private double sum;
    /** How much rounding has added to {@code sum}. */
    private double excess;
    /** Compensation turns an infinity into NaN, so this decides then. */
    private double plainSum;
    private double least = Double.POSITIVE_INFINITY;
    private double greatest = Double.NEGATIVE_INFINITY;

    public DoubleSummaryStatistics() {}

    public void accept(double value) {
        double corrected = value - excess;
        double rounded = sum + corrected;
        excess = rounded - sum - corrected;
        sum = rounded;
        plainSum += value;
        count++;
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
    }

    public final long getCount() { return count; }
    public final double getMin() { return least; }
    public final double getMax() { return greatest; }
    public final double getAverage() { return count == 0 ? 0.0 : getSum() / count; }

    public final double getSum() {
        double best = sum - excess;
        return Double.isNaN(best) && Double.isInfinite(plainSum) ? plainSum : best;
    }

    public String toString() {
        return getClass().getSimpleName() + String.format(
                "{count=%d, sum=%f, min=%f, average=%f, max=%f}", count, getSum(), least, getAverage(), greatest);
    }
}
