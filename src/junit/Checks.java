package org.junit.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the assertions of both versions of JUnit come down to. A message is a string, a supplier of one, or null. */
public final class Checks {
    private Checks() {}

    /** Ends a test whose assumption does not hold. */
    @SuppressWarnings("serial")
    public static final class Skipped extends RuntimeException {}

    public static AssertionError failure(Object message, String finding) {
        Object text = message instanceof java.util.function.Supplier<?> supplier ? supplier.get() : message;
        if (text == null) return new AssertionError(finding);
        return new AssertionError(finding.isEmpty() ? text : text + ": " + finding);
    }

    public static void that(boolean holds, Object message, String finding) {
        if (!holds) throw failure(message, finding);
    }

    public static void agree(boolean agree, Object expected, Object actual, Object message) {
        if (!agree) throw failure(message, "expected " + shown(expected) + ", got " + shown(actual));
    }

    public static void differ(boolean agree, Object actual, Object message) {
        if (agree) throw failure(message, "did not expect " + shown(actual));
    }

    public static boolean near(double expected, double actual, double delta) {
        return Double.compare(expected, actual) == 0 || Math.abs(expected - actual) <= delta;
    }

    public static boolean near(float expected, float actual, float delta) {
        return Float.compare(expected, actual) == 0 || Math.abs(expected - actual) <= delta;
    }

    public static boolean near(double[] expected, double[] actual, double delta) {
        if (expected == null || actual == null || expected.length != actual.length) return expected == actual;
        for (int i = 0; i < expected.length; i++) {
            if (!near(expected[i], actual[i], delta)) return false;
        }
        return true;
    }

    public static boolean near(float[] expected, float[] actual, float delta) {
        if (expected == null || actual == null || expected.length != actual.length) return expected == actual;
        for (int i = 0; i < expected.length; i++) {
            if (!near(expected[i], actual[i], delta)) return false;
        }
        return true;
    }

    public static List<Object> listed(Iterable<?> items) {
        if (items == null) return null;
        List<Object> list = new ArrayList<>();
        for (Object item : items) list.add(item instanceof Iterable<?> inner ? listed(inner) : item);
        return list;
    }

    /** Null if nothing was thrown. */
    @SuppressWarnings("unchecked")
    public static <T> T thrown(Class<T> expected, Throwable actual, Object message) {
        if (expected.isInstance(actual)) return (T) actual;
        String found = actual == null ? "nothing was thrown" : "got " + actual.getClass().getSimpleName();
        throw failure(message, "expected " + expected.getSimpleName() + ", but " + found);
    }

    private static String shown(Object value) {
        if (value instanceof String) return "\"" + value + "\"";
        String listed = Arrays.deepToString(new Object[] {value});
        return listed.substring(1, listed.length() - 1);
    }
}
