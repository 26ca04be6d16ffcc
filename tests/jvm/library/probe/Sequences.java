import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Probes of long runs of calls on one collection or stream: orders, shapes and laziness. Each public method is one. */
public final class Sequences {
    private enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

    private record Card(Suit suit, int rank) {}

    /** It has a beginner's mistake: {@code equals} without {@code hashCode}. */
    @SuppressWarnings("overrides")
    private static final class Unhashed {
        public boolean equals(Object other) {
            return other instanceof Unhashed;
        }
    }

    private Sequences() {}

    public static void hashMapGrowsAndKeepsItsOrder(Values v) {
        HashMap<Integer, Integer> map = v.oneIn(2) ? new HashMap<>() : new HashMap<>(v.pick(20));
        int stride = 1 << v.pick(4);
        for (int i = v.pick(40); i > 0; i--) {
            int key = stride * (v.pick(40) - 5);
            switch (v.pick(7)) {
                case 0, 1 -> map.put(key, i);
                case 2, 3 -> map.merge(key, i, Integer::sum);
                case 4 -> map.computeIfAbsent(key, k -> k);
                case 5 -> map.putAll(new TreeMap<>(Map.of(key, 1, key + 1, 2)));
                default -> map.remove(key);
            }
            v.result(map.keySet().toString().hashCode());
        }
        v.result(map.clone());
    }

    public static void enumSetKeepsTheOrderOfTheConstants(Values v) {
        Set<Suit> suits = EnumSet.of(Suit.values()[v.pick(4)]);
        for (int i = 0; i < 8; i++) {
            Suit suit = Suit.values()[v.pick(4)];
            v.result(v.oneIn(3) ? suits.remove(suit) : v.oneIn(4) ? suits.removeIf(suit::equals) : suits.add(suit));
            for (Suit each : suits) v.result(suits.contains(suit) + " " + each + suits.size());
        }
        for (Suit each : suits) v.result(suits.remove(Suit.SPADES) + " " + each);
    }

    public static void keysWithIdentityHashesAreFound(Values v) {
        Map<Card, Integer> counts = new HashMap<>();
        for (int i = 0; i < 20; i++) counts.merge(new Card(Suit.values()[v.pick(4)], v.pick(3)), 1, Integer::sum);
        v.result(counts.size());
        v.result(counts.get(new Card(Suit.HEARTS, 1)));
        v.result(counts.equals(new HashMap<>(counts)));
        v.result(new HashSet<>(List.of(new Unhashed(), new Unhashed())).size());
    }

    public static void leastRecentlyUsedEntryIsEvicted(Values v) {
        Map<Integer, Integer> cache = new LinkedHashMap<>(4, 0.75f, true) {
            protected boolean removeEldestEntry(Map.Entry<Integer, Integer> eldest) {
                return size() > 3;
            }
        };
        for (int i = 0; i < 15; i++) v.result(v.oneIn(2) ? cache.put(v.pick(6), i) : cache.get(v.pick(6)));
        v.result(cache);
    }

    public static void treeTakesTheSameShape(Values v) {
        TreeSet<Integer> set = new TreeSet<>(recording(v, 0));
        for (int i = 0; i < 60; i++) v.result(v.oneIn(3) ? set.remove(v.pick(30)) : set.add(v.pick(30)));
        v.result(new TreeSet<>(set).add(v.pick(30)));
    }

    public static void heapTakesTheSameShape(Values v) {
        PriorityQueue<Integer> heap = new PriorityQueue<>(recording(v, v.pick(3)));
        for (int i = 0; i < 30; i++) v.result(v.oneIn(4) ? heap.poll() : heap.add(v.pick(30)));
        for (Iterator<Integer> cursor = heap.iterator(); cursor.hasNext(); ) {
            if (cursor.next() % 3 == 0) cursor.remove();
        }
        v.result(heap);
    }

    public static void sortAsksTheSameQuestions(Values v) {
        List<Integer> items = new ArrayList<>();
        int run = 1 + v.pick(60);
        for (int i = v.pick(v.oneIn(2) ? 32 : 200); i > 0; i--) items.add(i % run * 3 + v.pick(4) + i / run % 3 * 40);
        items.sort(recording(v, v.pick(4)));
        v.result(items.hashCode());
    }

    /** Kinds 2 and 3 break the contract. */
    private static Comparator<Integer> recording(Values v, int kind) {
        return (a, b) -> {
            v.result(a * 1000 + b);
            return switch (kind) {
                case 0 -> a - b;
                case 1 -> b / 4 - a / 4;
                case 2 -> a > b ? 1 : -1;
                default -> (a * 31 + b * 17) % 5 - 2;
            };
        };
    }

    public static void changeDuringALoop(Values v) {
        List<Supplier<Collection<Integer>>> kinds = List.of(ArrayList::new, LinkedList::new, ArrayDeque::new,
                Stack::new, HashSet::new, TreeSet::new, PriorityQueue::new);
        Collection<Integer> items = kinds.get(v.pick(kinds.size())).get();
        for (int i = v.pick(6); i >= 0; i--) items.add(v.pick(8));
        int turns = 0;
        for (int item : items) {
            v.result(item);
            if (v.oneIn(3) && turns++ < 9) v.result(v.oneIn(3) ? items.add(item + 8) : items.remove(item));
        }
        v.result(items);
    }

    public static void objectPipelinesAreAsLazy(Values v) {
        Stream<Integer> stream = objectPipeline(v, 2);
        switch (v.pick(9)) {
            case 0 -> v.result(stream.count());
            case 1 -> v.result(stream.findFirst());
            case 2 -> v.result(stream.anyMatch(x -> seen(v, x) > 5));
            case 3 -> v.result(stream.reduce((a, b) -> 3 * a + b));
            case 4 -> v.result(stream.iterator().next());
            case 5 -> v.result(stream.collect(Collectors.groupingBy(x -> x % 3, Collectors.summingInt(x -> x))));
            case 6 -> v.result(stream.collect(Collectors.partitioningBy(x -> x > 3, Collectors.toSet())));
            case 7 -> v.result(stream.mapToDouble(x -> 0.1 * x).average());
            default -> v.result(stream.toList());
        }
        v.result(stream.count());
    }

    private static Stream<Integer> objectPipeline(Values v, int depth) {
        List<Integer> items = new ArrayList<>();
        for (int i = v.pick(7); i > 0; i--) items.add(v.pick(9));
        Stream<Integer> stream = switch (v.pick(depth > 0 ? 7 : 5)) {
            case 0 -> new TreeSet<>(items).stream();
            case 1 -> new HashSet<>(items).stream();
            case 2 -> Stream.iterate(1, x -> seen(v, x) + 2).limit(v.pick(6));
            case 3, 4 -> items.stream();
            case 5 -> Stream.concat(objectPipeline(v, depth - 1), objectPipeline(v, depth - 1));
            default -> intPipeline(v).boxed();
        };
        for (int i = v.pick(5); i > 0; i--) {
            stream = switch (v.pick(depth > 0 ? 11 : 10)) {
                case 0 -> stream.filter(x -> seen(v, x) % 3 != 0);
                case 1 -> stream.map(x -> seen(v, x) * 5 % 7);
                case 2 -> stream.sorted();
                case 3 -> stream.sorted(recording(v, 1));
                case 4 -> stream.distinct();
                case 5 -> stream.limit(v.pick(5));
                case 6 -> stream.skip(v.pick(3));
                case 7 -> stream.takeWhile(x -> seen(v, x) < 7);
                case 8 -> stream.dropWhile(x -> seen(v, x) < 3);
                case 9 -> stream.peek(x -> seen(v, x));
                default -> stream.flatMap(x -> objectPipeline(v, depth - 1));
            };
        }
        return stream;
    }

    public static void primitivePipelinesAreAsLazy(Values v) {
        IntStream stream = intPipeline(v);
        switch (v.pick(8)) {
            case 0 -> v.result(stream.count());
            case 1 -> v.result(stream.findFirst());
            case 2 -> v.result(stream.allMatch(x -> seen(v, x) < 5));
            case 3 -> v.result(stream.summaryStatistics());
            case 4 -> v.result(stream.asLongStream().sorted().peek(x -> v.result(x)).findFirst());
            case 5 -> v.result(stream.mapToDouble(x -> Math.pow(10, 3 * x) / 7).sum());
            case 6 -> v.result(stream.asDoubleStream().distinct().sorted().limit(2).count());
            default -> v.result(stream.toArray());
        }
    }

    private static IntStream intPipeline(Values v) {
        IntStream stream = switch (v.pick(3)) {
            case 0 -> IntStream.range(v.pick(3), v.pick(9));
            case 1 -> IntStream.of(v.pick(9), v.pick(9), v.pick(9), v.pick(9));
            default -> IntStream.iterate(v.pick(9), x -> seen(v, x) > 0, x -> seen(v, x) - 2);
        };
        for (int i = v.pick(5); i > 0; i--) {
            stream = switch (v.pick(9)) {
                case 0 -> stream.filter(x -> seen(v, x) % 3 != 0);
                case 1 -> stream.map(x -> seen(v, x) * 5 % 7);
                case 2 -> stream.sorted();
                case 3 -> stream.distinct();
                case 4 -> stream.limit(v.pick(5));
                case 5 -> stream.skip(v.pick(3));
                case 6 -> stream.takeWhile(x -> seen(v, x) < 7);
                case 7 -> stream.peek(x -> seen(v, x));
                default -> stream.flatMap(x -> IntStream.rangeClosed(0, x % 3).map(y -> seen(v, y)));
            };
        }
        return stream;
    }

    private static int seen(Values v, int item) {
        v.result(item);
        return item;
    }
}
