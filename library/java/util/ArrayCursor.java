package java.util;

/** An iterator over an array, which cannot remove. */
@SuppressWarnings("unchecked")
class ArrayCursor<E> implements Iterator<E> {
    private final Object[] items;
    private int position;

    ArrayCursor(Object[] items) { this.items = items; }

    public boolean hasNext() { return position < items.length; }

    public E next() {
        if (position == items.length) throw new NoSuchElementException();
        return (E) items[position++];
    }
}
