package java.time;

import howwrong.Calendar;
import java.io.Serializable;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalUnit;

public final class Instant implements Temporal, Comparable<Instant>, Serializable {
    public static final Instant EPOCH = new Instant(Duration.ZERO);

    final Duration sinceEpoch;

    private Instant(Duration sinceEpoch) {
        this.sinceEpoch = sinceEpoch;
    }

    private static Instant at(Duration sinceEpoch) {
        return sinceEpoch.isZero() ? EPOCH : new Instant(sinceEpoch);
    }

    public static Instant now() {
        return ofEpochMilli(System.currentTimeMillis());
    }

    public static Instant ofEpochMilli(long millis) {
        return at(Duration.ofMillis(millis));
    }

    public static Instant ofEpochSecond(long seconds) {
        return at(Duration.ofSeconds(seconds));
    }

    public long toEpochMilli() {
        return getEpochSecond() * 1000 + sinceEpoch.getNano() / 1_000_000;
    }

    public long getEpochSecond() {
        return sinceEpoch.getSeconds();
    }

    public Instant plusSeconds(long amount) {
        return amount == 0 ? this : at(sinceEpoch.plusSeconds(amount));
    }

    public Instant plusMillis(long amount) {
        return amount == 0 ? this : at(sinceEpoch.plusMillis(amount));
    }

    LocalDateTime inUtc() {
        LocalTime time = LocalTime.ofSecondOfDay(Math.floorMod(getEpochSecond(), Calendar.SECONDS_A_DAY));
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(getEpochSecond(), Calendar.SECONDS_A_DAY));
        return date.atTime(time.withNano(sinceEpoch.getNano()));
    }

    @Override
    public long until(Temporal end, TemporalUnit unit) {
        return Calendar.end(this, end).sinceEpoch.minus(sinceEpoch).in(Calendar.unit(unit));
    }

    public boolean isBefore(Instant other) {
        return compareTo(other) < 0;
    }

    public boolean isAfter(Instant other) {
        return compareTo(other) > 0;
    }

    @Override
    public int compareTo(Instant other) {
        return sinceEpoch.compareTo(other.sinceEpoch);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Instant && sinceEpoch.equals(((Instant) other).sinceEpoch);
    }

    @Override
    public int hashCode() {
        return sinceEpoch.hashCode();
    }

    @Override
    public String toString() {
        LocalDateTime time = inUtc();
        return time + (time.getSecond() == 0 && time.getNano() == 0 ? ":00Z" : "Z");
    }
}
