import java.util.Iterator;
import java.util.function.IntSupplier;

class Program {
    private int base;

    Program(int base) { this.base = base; }

    class Inner {
        private int step = base + 1;

        class Innermost {
            int sum() { return base * 100 + step + Program.this.base; }
        }
    }

    class Wider extends Inner {
        int grow() { return ++base; }
    }

    static class Foreign extends Inner {
        Foreign(Program owner) { owner.super(); }
    }

    abstract static class Eager {
        final int seen;

        Eager(int offset) { seen = peek() + offset; }

        abstract int peek();
    }

    int locals(int a, long b) {
        class Counter {
            int depth;

            Counter() { this(a); }

            Counter(int depth) { this.depth = depth; }

            int down() { return depth <= 0 ? a + base : new Counter(depth - 1).down() + 1; }

            class Part {
                long get() { return b + depth; }
            }
        }
        class Doubler extends Counter {
            @Override
            int down() { return super.down() * 2 + (int) new Counter().new Part().get(); }
        }
        IntSupplier later = () -> new Doubler() {
            @Override
            int down() { return super.down() + base; }
        }.down();
        return later.getAsInt();
    }

    static String f(int x) {
        Program program = new Program(x);
        Program.Inner.Innermost deep = program.new Inner().new Innermost();
        String text = program.new Wider().grow() + " " + deep.sum() + " " + new Foreign(program).new Innermost().sum();
        text += " " + program.locals(x, 40) + " " + new Eager(2) {
            int peek() { return x * 3; }
        }.seen;
        Iterable<Integer> range = () -> new Iterator<>() {
            int next;

            public boolean hasNext() { return next < x; }

            public Integer next() { return next++; }
        };
        for (int item : range) text += item;
        try {
            (x == 2 ? null : program).new Inner();
        } catch (NullPointerException e) {
            text += "N";
        }
        return text;
    }
}
