class Program {
    enum Operation {
        ADD("+") {
            @Override
            int apply(int a, int b) { return a + b; }
        },
        NEGATE {
            @Override
            int apply(int a, int b) { return -a; }

            @Override
            public String toString() { return name().toLowerCase(); }
        };

        static final int COUNT = values().length;
        private final String sign;

        Operation() { this("?"); }

        Operation(String sign) { this.sign = sign; }

        abstract int apply(int a, int b);
    }

    record Range(int low, int high) implements Comparable<Range> {
        static int made;

        Range {
            if (low > high) throw new IllegalArgumentException("backwards");
            high++;
            made++;
        }

        Range(int only) { this(only, only); }

        public int compareTo(Range other) { return low - other.low; }
    }

    record Mixed<T>(T item, double ratio, long big, char letter, boolean flag, Range range) {
        public char letter() { return 'z'; }
    }

    record Nothing() {}

    static String f(int x) {
        Operation operation = Operation.values()[x % Operation.COUNT];
        String text = operation + operation.sign + operation.apply(x, 3) + operation.ordinal() + operation.compareTo(Operation.ADD);
        try {
            text += Operation.valueOf(x == 0 ? "NEGATE" : x == 1 ? "add" : "ADD");
            text += new Range(x, 2);
        } catch (IllegalArgumentException e) {
            text += "I";
        }
        Mixed<String> left = new Mixed<>(x == 0 ? null : "s", 0.0, -1L << 40, 'c', x > 1, new Range(x));
        Mixed<String> right = new Mixed<>(left.item(), x == 1 ? -0.0 : 0.0, left.big(), 'c', x > 1, new Range(x));
        enum Local { ONLY }
        record Pair(Local local, float weight) {}
        text += left + " " + left.equals(right) + left.hashCode() + left.letter() + left.equals(text) + Range.made;
        return text + new Nothing() + new Nothing().hashCode() + new Pair(Local.ONLY, x);
    }
}
