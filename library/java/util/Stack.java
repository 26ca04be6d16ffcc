package java.util;

/** A vector used from its end. */
@SuppressWarnings({"unchecked", "serial"})
public class Stack<E> extends Vector<E> {
    public Stack() {}

    public boolean empty() { return elementCount == 0; }

    public E push(E item) {
        addElement(item);
        return item;
    }

    public E peek() {
        if (elementCount == 0) throw new EmptyStackException();
        return (E) elementData[elementCount - 1];
    }

    public E pop() {
        E top = peek();
        elementData[--elementCount] = null;
        modCount++;
        return top;
    }

    public int search(Object item) {
        int index = lastIndexOf(item);
        return index < 0 ? -1 : elementCount - index;
    }
}
