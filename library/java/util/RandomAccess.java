package java.util;

/** Marks a list that is quick to index. */
public interface RandomAccess {}
