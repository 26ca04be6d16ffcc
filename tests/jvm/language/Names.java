import static java.lang.Math.*;

import java.util.*;
import java.util.function.*;
import java.util.stream.*;

class Program {
    static final String GREETING = "h" + 'i' + 1 + 2.5f + 1e10 + true + (char) 65 + (byte) 200 + 5 / 2 + (1 > 0 ? "y" : "n");
    static final long SHIFTED = 1 << 33 | 1L << 33;
    static final int EARLY = Program.LATE + 1, LATE = (int) 3.9e20;
    static int unset = Program.set + 1, set = 5;

    interface Named {
        String NAME = "interface";
        default String name() { return NAME; }
    }

    static class Base {
        String tag = "base";
        private int secret = 1;
        static String who() { return "Base"; }
        private String hidden() { return "base"; }
        String reveal() { return hidden(); }
    }

    static class Derived extends Base implements Named {
        String tag = "derived";
        static String who() { return "Derived"; }
        String hidden() { return "derived"; }
        public String name() {
            Supplier<String> inherited = Named.super::name;
            return tag + super.tag + ((Base) this).tag + inherited.get();
        }
    }

    int secret = 2;

    class Inner extends Base {
        int read() { return secret * 10 + super.secret; }
    }

    class Deeper extends Inner {
        Deeper(Program other) { other.super(); }
        int both() { return read() * 10 + secret; }
    }

    static String f(int x) {
        Base base = new Derived();
        Program one = new Program(), other = new Program();
        other.secret = x;
        final String part = "h";
        String variable = "h";
        Function<Integer, Function<Integer, Integer>> add = a -> b -> a + b + x;
        BiFunction<String, Integer, Character> at = String::charAt;
        Map<Integer, List<String>> byLength = Stream.of("a", "bb", "cc", "" + x)
            .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.mapping(s -> s + s, Collectors.toList())));
        IntFunction<long[]> make = long[]::new;
        ToLongFunction<Integer> widen = Integer::intValue;
        return String.join(" ",
            GREETING, SHIFTED + "" + EARLY + unset, "" + (part + "i" == "hi") + (variable + "i" == "hi") + (0.0 / 0 != 0.0 / 0),
            base.tag, base.who(), base.reveal(), ((Derived) base).name(), "" + one.new Deeper(other).both(),
            "" + max(x, 2) + abs(-1.5) + floor(PI), "" + add.apply(1).apply(2) + at.apply("abc", 1), "" + byLength,
            make.apply(2).length + "" + widen.applyAsLong(x));
    }
}
