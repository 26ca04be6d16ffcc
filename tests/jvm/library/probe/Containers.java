import java.util.*;
import java.util.stream.*;

/** Arrays, collections, their views and streams. Their items are mostly small integers. */
public class Containers extends Texts {
    enum Colour { RED, GREEN { }, BLUE }

    /** What a call may change: its receiver and arguments, and whatever they are views of. */
    final ArrayList<Object> watched = new ArrayList<>();
    /** Each call of a function that was passed in. */
    final Log calls;
    /** Whether there is a {@code Set.of} or a {@code Map.of}, whose order differs between runs. */
    boolean hasUnordered;
    /** Whether one was asked for. A plain iterator may be one too in the library alone. */
    boolean hasListIterator;
    private int callCount;

    Containers(long seed, int variant, Log calls) {
        super(seed, variant);
        this.calls = calls;
    }

    <T> T watch(T object) {
        watched.add(object);
        return object;
    }

    /** Notes a call, and makes up an answer without drawing from the seed. */
    int called(Object[] arguments) {
        int answer = ++callCount;
        for (Object argument : arguments) {
            answer = answer * 3 + (argument instanceof Integer number ? number : 1);
            calls.append(argument instanceof Number ? argument : argument == null ? "null" : "_").append(',');
        }
        calls.append(';');
        return answer & 7;
    }

    Integer item(int answer) {
        return answer == 7 ? null : answer;
    }

    /** Some collide in a small hash table. */
    Integer key() {
        return oneIn(40) ? null : Integer.valueOf((oneIn(3) ? small() : pick(8)) + (oneIn(6) ? 16 * pick(4) : 0));
    }

    private int size() {
        return oneIn(12) ? 10 + pick(30) : pick(7);
    }

    public Object[] anyObjects() {
        Object[] items = oneIn(4) ? new Object[size()] : new Integer[size()];
        for (int i = 0; i < items.length; i++) items[i] = key();
        return items;
    }

    public int[] anyInts() {
        int[] items = new int[size()];
        for (int i = 0; i < items.length; i++) items[i] = oneIn(8) ? anyInt() : oneIn(2) ? small() : i;
        return items;
    }

    public long[] anyLongs() {
        long[] items = new long[size()];
        for (int i = 0; i < items.length; i++) items[i] = oneIn(2) ? anyLong() : i;
        return items;
    }

    public double[] anyDoubles() {
        double[] items = new double[size()];
        for (int i = 0; i < items.length; i++) items[i] = oneIn(2) ? anyDouble() : i;
        return items;
    }

    public float[] anyFloats() {
        float[] items = new float[size()];
        for (int i = 0; i < items.length; i++) items[i] = oneIn(2) ? anyFloat() : i;
        return items;
    }

    public short[] anyShorts() {
        short[] items = new short[size()];
        for (int i = 0; i < items.length; i++) items[i] = anyShort();
        return items;
    }

    public byte[] anyBytes() {
        byte[] items = new byte[size()];
        for (int i = 0; i < items.length; i++) items[i] = oneIn(6) ? anyByte() : (byte) ('a' + i);
        return items;
    }

    public boolean[] anyBooleans() {
        boolean[] items = new boolean[pick(4)];
        for (int i = 0; i < items.length; i++) items[i] = anyBoolean();
        return items;
    }

    public Object array() {
        return oneIn(2) ? anyInts() : oneIn(2) ? anyObjects() : oneIn(2) ? anyCharSequences() : oneIn(2) ? anyLongs()
            : "";
    }

    public Enum anyEnum() {
        return oneIn(8) ? anyRoundingMode() : Colour.values()[pick(3)];
    }

    public Class anyClass() {
        return oneIn(4) ? int[].class : oneIn(2) ? String.class : Colour.class;
    }

    public Comparator anyComparator() {
        Comparator<Integer> byThirds = (a, b) -> a / 3 - b / 3;
        return switch (pick(5)) {
            case 0 -> Comparator.naturalOrder();
            case 1 -> Collections.reverseOrder();
            case 2 -> Comparator.nullsFirst(byThirds.reversed());
            default -> byThirds;
        };
    }

    private <C extends Collection> C filled(C collection) {
        for (int i = size(); i > 0; i--) collection.add(key());
        if (oneIn(4)) collection.remove(key());
        return collection;
    }

    private <M extends Map> M filled(M map) {
        for (int i = size(); i > 0; i--) map.put(key(), key());
        if (oneIn(4)) map.remove(key());
        return map;
    }

    public ArrayList anyArrayList() {
        return filled(new ArrayList());
    }

    public LinkedList anyLinkedList() {
        return filled(new LinkedList());
    }

    public Stack anyStack() {
        return filled(new Stack());
    }

    public Vector anyVector() {
        return oneIn(2) ? anyStack() : filled(new Vector());
    }

    public AbstractSequentialList anyAbstractSequentialList() {
        return anyLinkedList();
    }

    public AbstractList anyAbstractList() {
        List backing = anyArrayList();
        return oneIn(2) ? anyLinkedList() : new AbstractList() {
            public Object get(int index) { return backing.get(index); }
            public int size() { return backing.size(); }
        };
    }

    public List anyList() {
        return switch (pick(14)) {
            case 0, 1 -> anyLinkedList();
            case 2 -> anyVector();
            case 3 -> Arrays.asList(anyObjects());
            case 4 -> oneIn(2) ? List.of(anyObjects()) : List.of(key(), key());
            case 5 -> Collections.unmodifiableList(anyList());
            case 6 -> oneIn(3) ? Collections.emptyList() : oneIn(2) ? Collections.singletonList(key())
                : Collections.nCopies(3, key());
            case 7, 8 -> {
                List whole = watch(anyList());
                yield whole.subList(Math.min(pick(2), whole.size() / 2), whole.size() * 3 / 4);
            }
            case 9 -> anyStream().toList();
            case 10 -> watch(anyList()).reversed();
            default -> anyArrayList();
        };
    }

    public ArrayDeque anyArrayDeque() {
        ArrayDeque deque = filled(new ArrayDeque());
        while (oneIn(2)) deque.push(key());
        return deque;
    }

    public Deque anyDeque() {
        return oneIn(8) ? watch(anyDeque()).reversed() : oneIn(2) ? anyArrayDeque() : anyLinkedList();
    }

    public SequencedCollection anySequencedCollection() {
        return switch (pick(5)) {
            case 0 -> anyDeque();
            case 1 -> anySequencedSet();
            case 2 -> watch(anyLinkedHashMap()).sequencedValues().reversed();
            default -> anyList();
        };
    }

    public SequencedSet anySequencedSet() {
        return switch (pick(4)) {
            case 0 -> anyNavigableSet();
            case 1 -> watch(anySequencedSet()).reversed();
            case 2 -> watch(anyLinkedHashMap()).sequencedKeySet();
            default -> anyLinkedHashSet();
        };
    }

    public SequencedMap anySequencedMap() {
        return oneIn(3) ? anyNavigableMap() : oneIn(2) ? watch(anyLinkedHashMap()).reversed() : anyLinkedHashMap();
    }

    public PriorityQueue anyPriorityQueue() {
        return filled(oneIn(2) ? new PriorityQueue() : new PriorityQueue(anyComparator()));
    }

    public AbstractQueue anyAbstractQueue() {
        return anyPriorityQueue();
    }

    public Queue anyQueue() {
        return oneIn(2) ? anyDeque() : anyPriorityQueue();
    }

    public LinkedHashSet anyLinkedHashSet() {
        return filled(new LinkedHashSet());
    }

    public HashSet anyHashSet() {
        return oneIn(4) ? anyLinkedHashSet() : filled(oneIn(4) ? new HashSet(pick(9)) : new HashSet());
    }

    public TreeSet anyTreeSet() {
        return filled(oneIn(2) ? new TreeSet() : new TreeSet(anyComparator()));
    }

    public NavigableSet anyNavigableSet() {
        return switch (pick(7)) {
            case 0 -> watch(anyNavigableSet()).descendingSet();
            case 1 -> watch(anyNavigableSet()).headSet(key(), oneIn(2));
            case 2 -> watch(anyNavigableSet()).tailSet(key(), oneIn(2));
            case 3 -> watch(anyNavigableMap()).navigableKeySet();
            default -> anyTreeSet();
        };
    }

    public SortedSet anySortedSet() {
        return anyNavigableSet();
    }

    public AbstractSet anyAbstractSet() {
        return oneIn(2) ? anyHashSet() : anyTreeSet();
    }

    public Set anySet() {
        if (oneIn(12)) {
            hasUnordered = true;
            return Set.of(key(), 9, 3);
        }
        return switch (pick(9)) {
            case 0, 1 -> anyNavigableSet();
            case 2 -> watch(anyMap()).keySet();
            case 3 -> Collections.unmodifiableSet(anySet());
            case 4 -> oneIn(2) ? Collections.emptySet() : Collections.singleton(key());
            default -> anyHashSet();
        };
    }

    public AbstractCollection anyAbstractCollection() {
        return oneIn(2) ? anyAbstractList() : oneIn(2) ? anyAbstractSet() : anyArrayDeque();
    }

    public Collection anyCollection() {
        return switch (pick(12)) {
            case 0, 1, 2 -> anySet();
            case 3, 4 -> anyQueue();
            case 5 -> watch(anyMap()).values();
            case 6 -> oneIn(2) ? watch(anyMap()).entrySet() : Collections.unmodifiableCollection(anyCollection());
            default -> anyList();
        };
    }

    public Iterable anyIterable() {
        return anyCollection();
    }

    private <I extends Iterator> I advanced(I cursor, Collection source) {
        for (int i = pick(4); i > 0 && cursor.hasNext(); i--) cursor.next();
        if (oneIn(10)) cursor.remove();
        if (oneIn(12) && !(source instanceof ArrayDeque)) source.add(5);
        watch(source);
        return cursor;
    }

    public Iterator anyIterator() {
        Collection source = anyCollection();
        return advanced(source.iterator(), source);
    }

    public ListIterator anyListIterator() {
        List source = anyList();
        hasListIterator = true;
        ListIterator cursor = advanced(source.listIterator(), source);
        if (oneIn(3) && cursor.hasPrevious()) cursor.previous();
        return cursor;
    }

    public Enumeration anyEnumeration() {
        return anyStringTokenizer();
    }

    public LinkedHashMap anyLinkedHashMap() {
        return filled(oneIn(3) ? new LinkedHashMap(4, 0.75f, true) : new LinkedHashMap());
    }

    public HashMap anyHashMap() {
        return oneIn(4) ? anyLinkedHashMap() : filled(oneIn(4) ? new HashMap(pick(9)) : new HashMap());
    }

    public Hashtable anyHashtable() {
        return filled(oneIn(4) ? new Hashtable(pick(9)) : new Hashtable());
    }

    public Dictionary anyDictionary() {
        return anyHashtable();
    }

    public TreeMap anyTreeMap() {
        return filled(oneIn(2) ? new TreeMap() : new TreeMap(anyComparator()));
    }

    public Enum colour() {
        return Colour.values()[pick(3)];
    }

    public Collection colours() {
        Collection colours = oneIn(2) ? new ArrayList() : EnumSet.noneOf(Colour.class);
        for (int i = pick(4); i > 0; i--) colours.add(colour());
        return colours;
    }

    public EnumSet anyEnumSet() {
        EnumSet set = EnumSet.noneOf(Colour.class);
        set.addAll(colours());
        return set;
    }

    public EnumMap anyEnumMap() {
        EnumMap map = new EnumMap(Colour.class);
        while (!oneIn(3)) map.put(Colour.values()[pick(3)], key());
        return map;
    }

    public NavigableMap anyNavigableMap() {
        return switch (pick(6)) {
            case 0 -> watch(anyNavigableMap()).descendingMap();
            case 1 -> watch(anyNavigableMap()).headMap(key(), oneIn(2));
            case 2 -> watch(anyNavigableMap()).tailMap(key(), oneIn(2));
            default -> anyTreeMap();
        };
    }

    public SortedMap anySortedMap() {
        return anyNavigableMap();
    }

    public AbstractMap anyAbstractMap() {
        return oneIn(2) ? anyHashMap() : anyTreeMap();
    }

    public Map anyMap() {
        if (oneIn(12)) {
            hasUnordered = true;
            return Map.of(key(), key(), 9, 3);
        }
        return switch (pick(9)) {
            case 0, 1, 2 -> anyNavigableMap();
            case 3 -> Collections.unmodifiableMap(anyMap());
            case 4 -> oneIn(2) ? Collections.emptyMap() : Collections.singletonMap(key(), key());
            default -> anyHashMap();
        };
    }

    public AbstractMap.SimpleEntry anySimpleEntry() {
        return new AbstractMap.SimpleEntry(key(), key());
    }

    public AbstractMap.SimpleImmutableEntry anySimpleImmutableEntry() {
        return new AbstractMap.SimpleImmutableEntry(key(), key());
    }

    public Map.Entry anyEntry() {
        if (oneIn(2)) return (Map.Entry) watch(anyMap()).entrySet().iterator().next();
        return oneIn(2) ? Map.entry(key(), key()) : anySimpleEntry();
    }

    public Map.Entry[] anyEntries() {
        return oneIn(2) ? new Map.Entry[] {anySimpleEntry()} : new Map.Entry[] {anySimpleEntry(), anySimpleEntry()};
    }

    public BitSet anyBitSet() {
        BitSet bits = new BitSet();
        for (int i = size(); i > 0; i--) bits.set(oneIn(4) ? pick(200) : pick(12));
        return bits;
    }

    public PrimitiveIterator anyPrimitiveIterator() {
        return anyOfInt();
    }

    public PrimitiveIterator.OfInt anyOfInt() {
        return anyIntStream().iterator();
    }

    public PrimitiveIterator.OfLong anyOfLong() {
        return anyLongStream().iterator();
    }

    public PrimitiveIterator.OfDouble anyOfDouble() {
        return anyDoubleStream().iterator();
    }

    public Optional anyOptional() {
        return oneIn(3) ? Optional.empty() : Optional.ofNullable(key());
    }

    public OptionalInt anyOptionalInt() {
        return oneIn(3) ? OptionalInt.empty() : OptionalInt.of(small());
    }

    public OptionalLong anyOptionalLong() {
        return oneIn(3) ? OptionalLong.empty() : OptionalLong.of(anyLong());
    }

    public OptionalDouble anyOptionalDouble() {
        return oneIn(3) ? OptionalDouble.empty() : OptionalDouble.of(anyDouble());
    }

    public Stream anyStream() {
        Stream source =
            oneIn(4) ? Arrays.stream(anyObjects()) : oneIn(4) ? anyIntStream().boxed() : anyCollection().stream();
        Stream<Object> stream = source;
        while (oneIn(2)) {
            stream = switch (pick(8)) {
                case 0 -> stream.filter(item -> called(new Object[] {item}) > 1);
                case 1 -> stream.map(item -> called(new Object[] {item}));
                case 2 -> stream.flatMap(item -> Stream.of(item, called(new Object[] {item})));
                case 3 -> stream.sorted();
                case 4 -> stream.distinct();
                case 5 -> stream.limit(pick(5));
                case 6 -> stream.skip(pick(3));
                default -> stream.peek(item -> called(new Object[] {item}));
            };
        }
        if (oneIn(30)) stream.count();
        return stream;
    }

    public BaseStream anyBaseStream() {
        return oneIn(2) ? anyStream() : anyIntStream();
    }

    public IntStream anyIntStream() {
        IntStream stream = oneIn(3) ? IntStream.range(pick(3), small()) : Arrays.stream(anyInts());
        while (oneIn(3)) {
            stream = switch (pick(6)) {
                case 0 -> stream.filter(item -> called(new Object[] {item}) > 1);
                case 1 -> stream.sorted();
                case 2 -> stream.distinct();
                case 3 -> stream.limit(pick(5));
                case 4 -> stream.skip(pick(3));
                default -> stream.map(item -> called(new Object[] {item}));
            };
        }
        return stream;
    }

    public LongStream anyLongStream() {
        return oneIn(2) ? anyIntStream().asLongStream() : Arrays.stream(anyLongs());
    }

    public DoubleStream anyDoubleStream() {
        return oneIn(3) ? anyIntStream().asDoubleStream() : Arrays.stream(anyDoubles());
    }

    public IntSummaryStatistics anyIntSummaryStatistics() {
        return anyIntStream().summaryStatistics();
    }

    public LongSummaryStatistics anyLongSummaryStatistics() {
        return anyIntStream().asLongStream().summaryStatistics();
    }

    public DoubleSummaryStatistics anyDoubleSummaryStatistics() {
        return anyDoubleStream().summaryStatistics();
    }

    public Collector anyCollector() {
        return oneIn(2) ? Collectors.toList() : oneIn(2) ? Collectors.toSet() : Collectors.counting();
    }
}
