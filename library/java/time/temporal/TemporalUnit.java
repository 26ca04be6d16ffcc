package java.time.temporal;

public interface TemporalUnit {}
