package java.time.temporal;

import howwrong.Calendar;
import howwrong.Host;

public enum ChronoUnit implements TemporalUnit {
    NANOS, MICROS, MILLIS, SECONDS, MINUTES, HOURS, HALF_DAYS, DAYS, WEEKS, MONTHS, YEARS, DECADES, CENTURIES,
        MILLENNIA,
    ERAS, FOREVER;

    public long between(Temporal start, Temporal end) {
        return start.until(end, this);
    }

    public boolean isTimeBased() {
        return compareTo(DAYS) < 0;
    }

    /** Not in the JDK: its length, for a unit of up to a day. */
    public long nanos() {
        return switch (this) {
            case NANOS -> 1;
            case MICROS -> 1000;
            case MILLIS -> 1_000_000;
            case SECONDS -> Calendar.NANOS_A_SECOND;
            case MINUTES -> 60 * Calendar.NANOS_A_SECOND;
            case HOURS -> 3600 * Calendar.NANOS_A_SECOND;
            case HALF_DAYS -> 43_200 * Calendar.NANOS_A_SECOND;
            case DAYS -> 86_400 * Calendar.NANOS_A_SECOND;
            default -> throw Calendar.refusal(this);
        };
    }

    /** Not in the JDK: its length, for a unit of a month or more. */
    public int months() {
        return switch (this) {
            case MONTHS -> 1;
            case YEARS -> 12;
            case DECADES -> 120;
            case CENTURIES -> 1200;
            case MILLENNIA -> 12_000;
            case ERAS -> throw Host.unsupported("eras");
            default -> throw Calendar.refusal(this);
        };
    }

    @Override
    public String toString() {
        return this == HALF_DAYS ? "HalfDays" : name().charAt(0) + name().substring(1).toLowerCase();
    }
}
