package java.time.temporal;

public interface Temporal extends TemporalAccessor {
    long until(Temporal end, TemporalUnit unit);
}
