package howwrong.stream;

/** Where streams of ints start. */
public final class IntSources {
    private IntSources() {}

    public static final class OfArray extends IntPipe implements Source {
        private final int[] items;
        private int position;
        private final int end;

        public OfArray(int[] items, int from, int to) {
            this.items = items;
            position = from;
            end = to;
        }

        protected long knownSize() { return end - position; }

        public boolean pushOne() {
            if (position == end) return false;
            next.take(items[position++]);
            return true;
        }

        public void pushAll() {
            int[] row = items;
            Stage onward = next;
            for (int i = position, last = end; i < last && !satisfied; i++) onward.take(row[i]);
        }
    }

    /** The ints from {@code first} to {@code last}, both included. */
    public static final class Range extends IntPipe implements Source {
        private final int first;
        private final int last;
        private long pushed;

        public Range(int first, int last) {
            this.first = first;
            this.last = last;
        }

        protected long knownSize() { return Math.max(0L, (long) last - first + 1); }
        boolean isSorted() { return true; }
        boolean isDistinct() { return true; }

        public boolean pushOne() {
            if (pushed == knownSize()) return false;
            next.take(first + (int) pushed++);
            return true;
        }

        public void pushAll() {
            Stage onward = next;
            int end = last;
            for (int i = first; i < end && !satisfied; i++) onward.take(i);
            if (first <= end && !satisfied) onward.take(end);
        }
    }
}
