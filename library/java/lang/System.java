package java.lang;

import howwrong.Host;
import howwrong.StandardInput;
import java.io.InputStream;
import java.io.PrintStream;

public final class System {
    public static InputStream in = new StandardInput();
    public static PrintStream out = new PrintStream(Host.outputIsCompared());
    public static PrintStream err = new PrintStream(false);

    private System() {}

    public static void setIn(InputStream stream) {
        in = stream;
    }

    public static void setOut(PrintStream stream) {
        out = stream;
    }

    public static void setErr(PrintStream stream) {
        err = stream;
    }

    public static void exit(int status) {
        throw Host.exit();
    }

    public static String lineSeparator() {
        return "\n";
    }

    public static String getProperty(String key) {
        if (!"line.separator".equals(key)) throw Host.unsupported("system properties");
        return new String("\n");
    }

    public static long currentTimeMillis() {
        if (Host.clock() == Long.MIN_VALUE) throw Host.unsupported("the clock");
        return Host.clock();
    }

    public static long nanoTime() {
        return currentTimeMillis() * 1_000_000;
    }

    public static void gc() {}

    public static void arraycopy(Object from, int fromIndex, Object to, int toIndex, int count) {
        if (from == null | to == null) throw new NullPointerException();
        int fromLength = Host.length(from);
        int toLength = Host.length(to);
        boolean sameClass = Host.classId(from) == Host.classId(to);
        if (sameClass ? fromLength < 0 : !(from instanceof Object[] && to instanceof Object[])) {
            throw new ArrayStoreException(String.unknown());
        }
        if (fromIndex < 0 | toIndex < 0 | count < 0 | count > fromLength - fromIndex | count > toLength - toIndex) {
            throw new ArrayIndexOutOfBoundsException(String.unknown());
        }
        if (sameClass) {
            Host.copy(from, fromIndex, to, toIndex, count);
        } else {
            Object[] source = (Object[]) from;
            Object[] target = (Object[]) to;
            for (int i = 0; i < count; i++) target[toIndex + i] = source[fromIndex + i];
        }
    }
}
