package java.nio.file.attribute;

/** Only so that an empty list of them can be passed. */
public interface FileAttribute<T> {}
