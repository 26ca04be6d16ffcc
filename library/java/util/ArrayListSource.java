package java.util;

import howwrong.stream.Pipe;

/** The start of an {@code ArrayList}'s stream. Like the JDK's, it notices a change to the list only afterwards. */
final class ArrayListSource<E> extends Pipe<E> {
    private final ArrayList<E> list;
    private boolean started;
    private int seen;
    private int end;
    private int position;

    ArrayListSource(ArrayList<E> list) { this.list = list; }

    protected long knownSize() { return list.size; }

    protected boolean pushOne() {
        if (!started) {
            started = true;
            seen = list.modCount;
            end = list.size;
        }
        if (position == end) return false;
        next.take(list.items[position++]);
        if (list.modCount != seen) throw Checks.changed(list.modCount - seen);
        return true;
    }

    protected void pushAll() {
        ArrayList<E> source = list;
        int before = source.modCount;
        Object[] items = source.items;
        int count = source.size;
        for (int i = 0; i < count; i++) {
            Object item = items[i];
            // A list that outgrew the JDK's array would stop showing later writes, and capacities are not modelled.
            if (source.modCount != before) item = afterChange(items, i, count);
            next.take(item);
        }
        if (source.modCount != before) throw Checks.changed(source.modCount - before);
    }

    private Object[] beforeGrowth;

    /** The item at {@code index}, provided that it is the same whether or not the list has moved to a new array. */
    private Object afterChange(Object[] items, int index, int count) {
        if (list.size >= count || beforeGrowth != null) throw Checks.changeNotModelled();
        return items[index];
    }
}
