import java.util.*;
import java.util.function.*;

class Program {
    static String g(int x) { return "int"; }
    static String g(long x) { return "long"; }
    static String g(double x) { return "double"; }
    static String g(char x) { return "char"; }
    static String g(Object x) { return "Object:" + (x == null ? "null" : x.getClass().getSimpleName()); }
    static String g(CharSequence x) { return "CharSequence"; }
    static String g(String x) { return "String"; }
    static String g(int... xs) { return "int..." + xs.length; }

    static String wide(float x) { return "float" + x; }
    static String wide(Integer x) { return "Integer"; }
    static String boxed(Number x) { return "Number"; }
    static String boxed(long... xs) { return "long..."; }
    static String rest(Object... xs) { return xs == null ? "null" : xs.getClass().getSimpleName() + xs.length; }
    @SafeVarargs static <T> String generic(T... xs) { return xs.getClass().getSimpleName() + xs.length; }
    static <T> String bounded(T x) { return "any"; }
    static <T extends Number> String bounded(T x) { return "number"; }
    static <T> String through(T x) { return g(x); }
    static String run(IntSupplier s) { return "IntSupplier"; }
    static String run(Supplier<Object> s) { return "Supplier"; }
    static String run(Runnable s) { return "Runnable"; }

    static String f(int x) {
        byte b = (byte) x;
        char c = 'a';
        final int k = 98;
        Integer i = x;
        boolean p = x > 0;
        List<Integer> list = new ArrayList<>(List.of(5, 1, 0));
        list.remove(1);
        list.remove((Integer) 5);
        String[] words = {"a", "b"};
        return String.join(" ",
            g(b), g(c), g(+c), g(c + 1L), g(1f), g(i), g(i + 1), g(), g(1, c), g(p), g(new StringBuilder()), g(new int[3]),
            g(p ? c : k), g(p ? c : x), g(p ? b : c), g(p ? 1 : 2.0), g(p ? i : 'c'), g(p ? i : null), g(p ? "s" : 1),
            g(p ? "s" : new StringBuilder()), g(c += 1), g(c++), g(b << 2L), g((Object) (p ? i : Double.valueOf(2))),
            g(switch (x) { case 0 -> 'a'; default -> 1L; }), "" + switch (x) { case 0 -> 'a'; default -> 98; },
            "" + (p ? 1 : 'a') + (p ? x : 'a') + (p ? 1 : 2f) + (char) (c + 1) + c + 1, 1 + c + "",
            wide(x), wide(i), wide(Long.valueOf(x)), boxed(x), boxed(c), bounded(x), bounded(c), through("s"),
            rest(), rest((Object[]) words), rest((Object) words), rest((Object[]) null), rest(new int[2]), rest(null, null),
            generic(1, 2), generic(1, 2.0), generic(words), generic(new int[2]), generic(list, list), generic(),
            run(() -> x), run(() -> i), run(() -> "s"), run(() -> { }), run(list::size), "" + list,
            g(list.get(0)), g(Objects.requireNonNull("s")), g(Collections.max(list) + 0), String.valueOf(new char[] {c}));
    }
}
