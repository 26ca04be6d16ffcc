import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

class Program {
    interface Joiner {
        String join(String a, String b);
    }

    static class Named {
        String name() { return "named"; }
    }

    static class Child extends Named {
        int total;
        final Runnable bump = () -> total += 2;

        String name() {
            Supplier<Supplier<String>> nested = () -> () -> super.name() + this.total;
            Supplier<String> parent = super::name;
            return nested.get().get() + parent.get();
        }
    }

    static String all(String... parts) { return parts.length + parts[0]; }

    static long widen(long value) { return value << 32; }

    static UnaryOperator<Integer> factorial = n -> n <= 1 ? 1 : n * Program.factorial.apply(n - 1);

    static String f(int x) {
        List<Supplier<Integer>> later = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            int copy = i * x;
            later.add(() -> copy + x);
        }
        String word = "ab";
        Supplier<Integer> bound = word::length;
        word = "longer";
        Function<Integer, Function<Integer, Integer>> add = a -> b -> a + b + x;
        BiFunction<String, Integer, Character> charAt = String::charAt;
        IntFunction<int[]> make = int[]::new;
        Supplier<Child> child = Child::new;
        Function<Integer, Long> widened = Program::widen;
        IntBinaryOperator pick = x > 1 ? Math::max : (a, b) -> {
            while (a < b) a += 3;
            return a;
        };
        Joiner joiner = Program::all;
        Child one = child.get();
        one.bump.run();
        String text = later.get(2).get() + " " + bound.get() + add.apply(1).andThen(n -> n * 2).apply(2) + charAt.apply(word, x);
        text += make.apply(x).length + one.name() + widened.apply(x) + pick.applyAsInt(x, 5) + joiner.join("a", "b");
        try {
            Supplier<String> early = (x == 0 ? null : word)::trim;
            text += factorial.apply(x == 1 ? null : x + 2);
        } catch (NullPointerException e) {
            text += "N";
        }
        return text;
    }
}
