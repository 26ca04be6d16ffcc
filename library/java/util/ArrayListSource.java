package java.util;

import howwrong.stream.Pipe;
import howwrong.stream.Source;

/** The start of an {@code ArrayList}'s stream. Like the JDK's, it may notice a change to the list only at the end. */
final class ArrayListSource<E> extends Pipe<E> implements Source {
    private final ArrayList<E> list;
    private int position;
    private int seen;

    ArrayListSource(ArrayList<E> list) { this.list = list; }

    protected long knownSize() { return list.size; }

    public boolean pushOne() {
        if (position == 0) seen = list.modCount;
        if (list.modCount != seen) throw Checks.changeNotModelled();
        if (position == list.size) return false;
        next.take(list.items[position++]);
        if (list.modCount != seen) throw Checks.changed(list.modCount - seen);
        return true;
    }

    public void pushAll() {
        ArrayList<E> source = list;
        int before = source.modCount;
        Object[] items = source.items;
        int count = source.size;
        for (int i = 0; i < count && !satisfied; i++) {
            if (source.modCount != before) {
                if (canStopEarly()) break;
                // What a list shows once it has grown rests on its capacity, which is not modelled.
                if (source.size >= count) throw Checks.changeNotModelled();
            }
            next.take(items[i]);
        }
        if (source.modCount != before) throw Checks.changed(source.modCount - before);
    }
}
