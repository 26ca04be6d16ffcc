package java.util;

import howwrong.Host;
import java.io.Serializable;
import java.util.stream.IntStream;

/** A set of small non-negative numbers, as bits. */
@SuppressWarnings("serial")
public class BitSet implements Cloneable, Serializable {
    private long[] words;

    public BitSet() { words = new long[1]; }

    public BitSet(int capacity) {
        if (capacity < 0) throw new NegativeArraySizeException("nbits < 0: " + capacity);
        words = new long[(capacity - 1 >> 6) + 1];
    }

    public static BitSet valueOf(long[] words) {
        BitSet set = new BitSet();
        set.words = words.clone();
        return set;
    }

    private long word(int index) { return index < words.length ? words[index] : 0; }

    private void reserve(int count) {
        if (count > words.length) words = (long[]) Host.slice(words, 0, Math.max(count, 2 * words.length));
    }

    private static int checked(int index, String name) {
        if (index < 0) throw new IndexOutOfBoundsException(name + " < 0: " + index);
        return index;
    }

    private static void checkRange(int from, int to) {
        if (checked(from, "fromIndex") > checked(to, "toIndex")) {
            throw new IndexOutOfBoundsException("fromIndex: " + from + " > toIndex: " + to);
        }
    }

    public boolean get(int index) { return (word(checked(index, "bitIndex") >> 6) >>> index & 1) != 0; }
    public void flip(int index) { set(index, !get(index)); }

    public void set(int index) {
        reserve((checked(index, "bitIndex") >> 6) + 1);
        words[index >> 6] |= 1L << index;
    }

    public void clear(int index) {
        if (checked(index, "bitIndex") >> 6 < words.length) words[index >> 6] &= ~(1L << index);
    }

    public void set(int index, boolean value) {
        if (value) set(index);
        else clear(index);
    }

    public void set(int from, int to) { change(from, to, true, true); }
    public void clear(int from, int to) { change(from, to, true, false); }
    public void flip(int from, int to) { change(from, to, false, true); }
    public void set(int from, int to, boolean value) { change(from, to, true, value); }
    public void clear() { words = new long[words.length]; }

    private void change(int from, int to, boolean clears, boolean thenFlips) {
        checkRange(from, to);
        if (!thenFlips) to = Math.min(to, length());
        if (from >= to) return;
        int last = to - 1 >> 6;
        reserve(last + 1);
        for (int i = from >> 6; i <= last; i++) {
            long mask = (i == from >> 6 ? -1L << from : -1L) & (i == last ? -1L >>> -to : -1L);
            if (clears) words[i] &= ~mask;
            if (thenFlips) words[i] ^= mask;
        }
    }

    public BitSet get(int from, int to) {
        checkRange(from, to);
        BitSet part = new BitSet();
        for (int i = nextSetBit(from); i >= 0 && i < to; i = nextSetBit(i + 1)) part.set(i - from);
        return part;
    }

    public int nextSetBit(int from) { return next(from, 0); }
    public int nextClearBit(int from) { return next(from, -1L); }
    public int previousSetBit(int from) { return previous(from, 0); }
    public int previousClearBit(int from) { return previous(from, -1L); }

    /** The first bit from {@code from} on that differs from the bits of {@code skipped}, or -1. */
    private int next(int from, long skipped) {
        long mask = -1L << checked(from, "fromIndex");
        for (int i = from >> 6; i < words.length || skipped != 0; i++, mask = -1L) {
            long found = (word(i) ^ skipped) & mask;
            if (found != 0) return 64 * i + Long.numberOfTrailingZeros(found);
        }
        return -1;
    }

    private int previous(int from, long skipped) {
        if (from < -1) throw new IndexOutOfBoundsException("fromIndex < -1: " + from);
        if (skipped == 0) from = Math.min(from, 64 * words.length - 1);
        long mask = -1L >>> ~from;
        for (int i = from >> 6; i >= 0; i--, mask = -1L) {
            long found = (word(i) ^ skipped) & mask;
            if (found != 0) return 64 * i + 63 - Long.numberOfLeadingZeros(found);
        }
        return -1;
    }

    public int length() { return previous(Integer.MAX_VALUE, 0) + 1; }
    public boolean isEmpty() { return length() == 0; }
    public long[] toLongArray() { return (long[]) Host.slice(words, 0, length() + 63 >>> 6); }

    public int cardinality() {
        int count = 0;
        for (long word : words) count += Long.bitCount(word);
        return count;
    }

    public boolean intersects(BitSet other) {
        long shared = 0;
        for (int i = 0; i < other.words.length; i++) shared |= word(i) & other.words[i];
        return shared != 0;
    }

    public void and(BitSet other) {
        reserve(other.words.length);
        for (int i = 0; i < words.length; i++) words[i] &= other.word(i);
    }

    public void andNot(BitSet other) {
        for (int i = Math.min(words.length, other.words.length) - 1; i >= 0; i--) words[i] &= ~other.words[i];
    }

    public void or(BitSet other) {
        long[] theirs = other.toLongArray();
        reserve(theirs.length);
        for (int i = 0; i < theirs.length; i++) words[i] |= theirs[i];
    }

    public void xor(BitSet other) {
        long[] theirs = other.toLongArray();
        reserve(theirs.length);
        for (int i = 0; i < theirs.length; i++) words[i] ^= theirs[i];
    }

    public boolean equals(Object other) {
        return other instanceof BitSet && Host.sameItems(toLongArray(), ((BitSet) other).toLongArray());
    }

    public int hashCode() {
        long hash = 1234;
        for (int i = 0; i < words.length; i++) hash ^= words[i] * (i + 1);
        return (int) (hash >> 32 ^ hash);
    }

    public Object clone() {
        BitSet copy = (BitSet) Host.shallowCopy(this);
        copy.words = words.clone();
        return copy;
    }

    public IntStream stream() { return IntStream.iterate(nextSetBit(0), i -> i >= 0, i -> nextSetBit(i + 1)); }

    public String toString() {
        Object[] members = stream().boxed().toArray();
        return "{" + Lists.joined(members, 0, members.length) + "}";
    }
}
