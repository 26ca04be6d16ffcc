package java.time;

import howwrong.Calendar;
import howwrong.Host;
import java.io.Serializable;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;

public final class Duration implements TemporalAmount, Comparable<Duration>, Serializable {
    /** Within this many seconds, a count of milliseconds cannot overflow. */
    private static final long LONGEST = 1L << 50;

    public static final Duration ZERO = new Duration(0, 0);

    private final long seconds;
    /** From 0 to just under a second, whatever the sign. */
    private final int nanos;

    private Duration(long seconds, int nanos) {
        this.seconds = seconds;
        this.nanos = nanos;
    }

    private static long checked(long seconds) {
        if (seconds < -LONGEST || seconds > LONGEST) throw Host.unsupported("a Duration of millions of years");
        return seconds;
    }

    public static Duration ofSeconds(long seconds, long nanos) {
        long whole = checked(seconds) + Math.floorDiv(nanos, Calendar.NANOS_A_SECOND);
        int rest = (int) Math.floorMod(nanos, Calendar.NANOS_A_SECOND);
        return whole == 0 && rest == 0 ? ZERO : new Duration(whole, rest);
    }

    public static Duration ofDays(long amount) {
        return ofSeconds((long) Calendar.amount(amount) * Calendar.SECONDS_A_DAY);
    }

    public static Duration ofHours(long amount) {
        return ofSeconds((long) Calendar.amount(amount) * 3600);
    }

    public static Duration ofMinutes(long amount) {
        return ofSeconds((long) Calendar.amount(amount) * 60);
    }

    public static Duration ofSeconds(long seconds) {
        return ofSeconds(seconds, 0);
    }

    public static Duration ofMillis(long millis) {
        return ofSeconds(millis / 1000, millis % 1000 * 1_000_000);
    }

    public static Duration ofNanos(long nanos) {
        return ofSeconds(0, nanos);
    }

    public static Duration between(Temporal start, Temporal end) {
        if (start instanceof LocalDateTime first) return Calendar.end(first,
            end).sinceEpoch().minus(first.sinceEpoch());
        if (start instanceof Instant first) return Calendar.end(first, end).sinceEpoch.minus(first.sinceEpoch);
        if (start instanceof LocalTime) return ofNanos(start.until(end, ChronoUnit.NANOS));
        return ofSeconds(start.until(end, ChronoUnit.SECONDS));
    }

    static long wholeSeconds(TemporalAmount amount) {
        if (amount == null) throw new NullPointerException(String.unknown());
        if (amount instanceof Duration duration && duration.nanos == 0) return duration.seconds;
        throw Host.unsupported("adding anything but whole seconds to a time");
    }

    /** In whole units, rounded towards zero. */
    long in(ChronoUnit unit) {
        long each = unit.nanos();
        if (isNegative()) return -negated().in(unit);
        if (each >= Calendar.NANOS_A_SECOND) return seconds / (each / Calendar.NANOS_A_SECOND);
        long perSecond = Calendar.NANOS_A_SECOND / each;
        if (seconds >= Long.MAX_VALUE / perSecond) throw Host.unsupported("centuries in nanoseconds");
        return seconds * perSecond + nanos / each;
    }

    public long getSeconds() {
        return seconds;
    }

    public int getNano() {
        return nanos;
    }

    public boolean isZero() {
        return seconds == 0 && nanos == 0;
    }

    public boolean isNegative() {
        return seconds < 0;
    }

    public long toDays() {
        return seconds / Calendar.SECONDS_A_DAY;
    }

    public long toHours() {
        return seconds / 3600;
    }

    public long toMinutes() {
        return seconds / 60;
    }

    public long toSeconds() {
        return seconds;
    }

    public long toMillis() {
        return in(ChronoUnit.MILLIS);
    }

    public long toNanos() {
        return in(ChronoUnit.NANOS);
    }

    public long toDaysPart() {
        return toDays();
    }

    public int toHoursPart() {
        return (int) (toHours() % 24);
    }

    public int toMinutesPart() {
        return (int) (toMinutes() % 60);
    }

    public int toSecondsPart() {
        return (int) (seconds % 60);
    }

    public int toMillisPart() {
        return nanos / 1_000_000;
    }

    public Duration plus(Duration other) {
        return other.isZero() ? this : ofSeconds(seconds + other.seconds, nanos + other.nanos);
    }

    public Duration minus(Duration other) {
        return plus(other.negated());
    }

    public Duration plusDays(long amount) {
        return plus(ofDays(amount));
    }

    public Duration minusDays(long amount) {
        return minus(ofDays(amount));
    }

    public Duration plusHours(long amount) {
        return plus(ofHours(amount));
    }

    public Duration minusHours(long amount) {
        return minus(ofHours(amount));
    }

    public Duration plusMinutes(long amount) {
        return plus(ofMinutes(amount));
    }

    public Duration minusMinutes(long amount) {
        return minus(ofMinutes(amount));
    }

    public Duration plusSeconds(long amount) {
        return plus(ofSeconds(amount));
    }

    public Duration minusSeconds(long amount) {
        return minus(ofSeconds(amount));
    }

    public Duration plusMillis(long amount) {
        return plus(ofMillis(amount));
    }

    public Duration minusMillis(long amount) {
        return minus(ofMillis(amount));
    }

    public Duration negated() {
        return ofSeconds(-seconds, -nanos);
    }

    public Duration abs() {
        return isNegative() ? negated() : this;
    }

    @Override
    public int compareTo(Duration other) {
        return seconds != other.seconds ? Long.compare(seconds, other.seconds) : nanos - other.nanos;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Duration && compareTo((Duration) other) == 0;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(seconds) + 51 * nanos;
    }

    @Override
    public String toString() {
        if (isZero()) return "PT0S";
        Duration size = abs();
        String sign = isNegative() ? "-" : "";
        String text = "PT" + (size.toHours() == 0 ? "" : sign + size.toHours() + "H");
        if (size.toMinutesPart() != 0) text += sign + size.toMinutesPart() + "M";
        if (size.toSecondsPart() == 0 && nanos == 0) return text;
        String fraction = Calendar.fraction(size.nanos);
        while (fraction.endsWith("0")) fraction = fraction.substring(0, fraction.length() - 1);
        return text + sign + size.toSecondsPart() + fraction + "S";
    }
}
