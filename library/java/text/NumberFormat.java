package java.text;

import howwrong.Host;
import java.math.RoundingMode;
import java.util.Locale;

public abstract class NumberFormat extends Format {
    int minWhole;
    int maxWhole = Integer.MAX_VALUE;
    int minFraction;
    int maxFraction;
    boolean isGrouped;
    RoundingMode rounding = RoundingMode.HALF_EVEN;

    NumberFormat() {}

    public static final NumberFormat getInstance() {
        return new DecimalFormat();
    }

    public static NumberFormat getInstance(Locale locale) {
        return getNumberInstance(locale);
    }

    public static final NumberFormat getNumberInstance() {
        return new DecimalFormat();
    }

    public static NumberFormat getNumberInstance(Locale locale) {
        locale.getLanguage();
        return new DecimalFormat();
    }

    public static final NumberFormat getIntegerInstance() {
        return new DecimalFormat("#,##0");
    }

    public static final NumberFormat getPercentInstance() {
        return new DecimalFormat("#,##0%");
    }

    public static NumberFormat getPercentInstance(Locale locale) {
        locale.getLanguage();
        return getPercentInstance();
    }

    public static final NumberFormat getCurrencyInstance() {
        return getCurrencyInstance(Locale.getDefault());
    }

    public static NumberFormat getCurrencyInstance(Locale locale) {
        String sign = locale.getLanguage().isEmpty() ? "\244\240" : locale.getCountry().isEmpty() ? "\244" : "$";
        return new DecimalFormat("'" + sign + "'#,##0.00");
    }

    abstract String formatDouble(double value);

    abstract String formatLong(long value);

    public final String format(double value) {
        return formatDouble(value);
    }

    public final String format(long value) {
        return formatLong(value);
    }

    public void setMinimumIntegerDigits(int count) {
        minWhole = Math.max(count, 0);
        maxWhole = Math.max(maxWhole, minWhole);
    }

    public void setMaximumIntegerDigits(int count) {
        maxWhole = Math.max(count, 0);
        minWhole = Math.min(maxWhole, minWhole);
    }

    public void setMinimumFractionDigits(int count) {
        minFraction = Math.max(count, 0);
        maxFraction = Math.max(maxFraction, minFraction);
    }

    public void setMaximumFractionDigits(int count) {
        maxFraction = Math.max(count, 0);
        minFraction = Math.min(maxFraction, minFraction);
    }

    public void setGroupingUsed(boolean isGrouped) {
        this.isGrouped = isGrouped;
    }

    public void setRoundingMode(RoundingMode rounding) {
        if (rounding == null) throw new NullPointerException();
        this.rounding = rounding;
    }

    @Override
    public boolean equals(Object other) {
        throw Host.unsupported("comparing number formats");
    }

    @Override
    public int hashCode() {
        throw Host.unsupported("hashing a number format");
    }
}
