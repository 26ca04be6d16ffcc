import java.util.*;
import java.util.function.*;

@SuppressWarnings({"unchecked", "rawtypes"})
class Program {
    static class Box<T> {
        T value;
        T[] items = (T[]) new Object[1];
        String put(T x) { return "Box"; }
        T get() { return value; }
    }

    static class Words extends Box<String> {
        @Override String put(String x) { return "Words" + super.put(x); }
    }

    static class Louder extends Words {
        @Override String put(String x) { return "Louder" + super.put(x); }
        @Override String get() { return "covariant"; }
    }

    interface Takes { String put(String x); }

    static class Open<T> { public String put(T x) { return "Open"; } }

    static class Meets extends Open<String> implements Takes { }

    static class Plain { public String apply(String x) { return x + "!"; } }

    static class Applied extends Plain implements UnaryOperator<String> { }

    interface Narrow extends Function<String, String> { String apply(String x); }

    interface Ranked<T extends Ranked<T>> extends Comparable<T> {
        int rank();
        default int compareTo(T other) { return rank() - other.rank(); }
    }

    record Card(int rank) implements Ranked<Card> { }

    static <T extends Object & Comparable<T>> T larger(T a, T b) { return a.compareTo(b) > 0 ? a : b; }

    static int calls;
    static final int LIMIT = 7;

    static Program next() {
        calls += 10;
        return null;
    }

    static String attempt(Supplier<Object> action) {
        try {
            return "" + action.get();
        } catch (ClassCastException | ArrayStoreException | NullPointerException e) {
            return e.getClass().getSimpleName();
        }
    }

    static String f(int x) {
        List<String> polluted = (List) new ArrayList<>(List.of(x));
        Box<Integer> counter = new Box<>();
        counter.value = x;
        counter.value++;
        counter.value += 2;
        Box<String> text = new Box<>();
        text.value += x;
        Box<String> louder = new Louder();
        Narrow narrow = s -> s + x;
        Function<String, String> wide = narrow, applied = new Applied();
        next().calls++;
        int limit = next().LIMIT;
        return String.join(" ",
            attempt(() -> polluted.get(0)), attempt(() -> polluted.get(0).length()), attempt(() -> "" + polluted.get(0)),
            attempt(() -> { polluted.get(0); return 1; }), attempt(() -> { String s = polluted.get(0); return 1; }),
            attempt(() -> { for (Object o : polluted) return o; return 1; }),
            attempt(() -> { for (String s : polluted) return 2; return 1; }),
            attempt(() -> polluted.get(0) == null), attempt(() -> polluted.get(0) instanceof String),
            attempt(() -> { Comparable<String> c = polluted.get(0); return 1; }), attempt(() -> (Object) polluted.get(0)),
            attempt(() -> text.items.length), attempt(() -> { Object[] o = text.items; return o.length; }),
            attempt(() -> ((Box) louder).put(x)), attempt(() -> ((Function) narrow).apply(x)),
            attempt(() -> new Box<Integer>().get() + 1), attempt(() -> x > 0 ? new Box<Integer>().get() : 0),
            attempt(() -> { String none = null; Supplier<Integer> s = none::length; return 1; }),
            counter.value + text.value, louder.put("s"), louder.get(), ((Takes) new Meets()).put("s"), wide.apply("w"),
            narrow.apply("n"), applied.apply("a"), "" + larger(new Card(x), new Card(1)), "" + larger(x, 3), calls + "" + limit);
    }
}
