import java.util.ArrayList;
import java.util.List;

class Program {
    sealed interface Shape permits Square, Blob {
        default String name() { return "shape" + sides(); }

        int sides();

        static Shape of(int x) { return x % 2 == 0 ? new Square() : new Blob(); }
    }

    static final class Square implements Shape {
        public int sides() { return 4; }

        public String name() { return "square/" + Shape.super.name(); }
    }

    static non-sealed class Blob implements Shape {
        public int sides() { return 0; }
    }

    static class Box<T> {
        protected T item;
        String label = "box";

        void put(T item) { this.item = item; }

        T get() { return item; }

        private String secret() { return "outer"; }

        String reveal() { return secret() + which(); }

        static String which() { return "Box"; }
    }

    static class Words extends Box<String> implements Comparable<Words> {
        String label = "words";

        @Override
        void put(String item) { super.put(item + item); }

        @Override
        String get() { return item + super.label; }

        String secret() { return "inner"; }

        static String which() { return "Words"; }

        public int compareTo(Words other) { return item.length() - other.item.length(); }
    }

    static <T extends Comparable<? super T>> T larger(T a, T b) { return a.compareTo(b) >= 0 ? a : b; }

    @SafeVarargs
    static <T> List<T> listOf(T... items) {
        List<T> list = new ArrayList<>();
        for (T item : items) list.add(item);
        return list;
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static String f(int x) {
        Words words = new Words();
        Box<String> box = words;
        box.put("w" + x);
        String text = Shape.of(x).name() + box.get() + box.label + words.label + box.reveal() + larger(words, words).item + larger(x, 2);
        try {
            ((Box) box).put(x == 1 ? x : "raw");
            List<String> polluted = (List) listOf(x);
            Object harmless = polluted.get(0);
            text += x == 2 ? polluted.get(0).length() : 0;
        } catch (ClassCastException e) {
            text += "C";
        }
        Object value = x == 0 ? "text" : x == 1 ? new int[] {1, 2} : x == 2 ? Shape.of(x) : null;
        if (value instanceof int[] numbers && numbers.clone().length > 1) text += numbers[1];
        if (!(value instanceof Shape shape)) return text + (value instanceof CharSequence);
        return text + shape.sides() + (shape.getClass() == Square.class) + int[].class.getSimpleName();
    }
}
