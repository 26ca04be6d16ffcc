import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

class Program {
    int seed = 3;
    IntSupplier fromField = () -> new Object() {
        int twice() { return seed * 2; }
    }.twice();

    static class Holder {
        final IntSupplier source;

        Holder(IntSupplier source) { this.source = source; }
    }

    class Early extends Holder {
        Early(int offset) { super(() -> offset + seed); }

        Early(long offset) {
            super(new IntSupplier() {
                public int getAsInt() { return (int) offset; }
            });
        }
    }

    interface Greeter {
        int[] CALLS = {0};

        private int count() { return ++CALLS[0]; }

        default IntSupplier counter(int step) { return () -> count() * step; }
    }

    static int recursive(int limit, String label) {
        class Node {
            final int depth;
            final Node next;
            final String name = label + limit;

            Node(int depth) {
                this.depth = depth;
                Supplier<Node> make = () -> new Node(depth + 1);
                next = depth < limit ? make.get() : null;
            }

            int total() { return name.length() + (next == null ? depth : next.total()); }
        }
        java.util.function.IntFunction<Node> make = Node::new;
        return make.apply(0).total();
    }

    static String f(int x) {
        Program program = new Program();
        program.seed += x;
        int shadowed = x + 1;
        IntUnaryOperator outer = a -> {
            int local = a * shadowed;
            class Adder {
                int shadowed = 100;

                int add(int b) { return b + local + shadowed + x; }
            }
            return new Adder().add(a);
        };
        Object boxed = x;
        IntSupplier bound = boxed instanceof Integer number && number > 1 ? () -> number : () -> -1;
        IntSupplier counter = new Greeter() {}.counter(x);
        int last = 0;
        for (int item : new int[] {x, 5}) {
            try {
                if (item == 5) throw new IllegalStateException("five");
            } catch (IllegalStateException e) {
                last += ((IntSupplier) () -> e.getMessage().length() + item).getAsInt();
            } finally {
                last += ((IntSupplier) () -> item).getAsInt();
            }
        }
        int sum = program.fromField.getAsInt() + program.new Early(x).source.getAsInt() * 10;
        sum = sum * 10 + program.new Early(7L).source.getAsInt() + counter.getAsInt() + counter.getAsInt();
        return sum + " " + outer.applyAsInt(2) + " " + bound.getAsInt() + " " + last + " " + recursive(x, "n");
    }
}
