public class SmallStack {
    private final int[] items;
    private int size;

    public SmallStack(int capacity) {
        items = new int[capacity];
    }

    public boolean push(int item) {
        if (size == items.length) {
            return false;
        }
        items[size] = item;
        size++;
        return true;
    }

    public int pop() {
        size--;
        if (size < 0) {
            throw new IllegalStateException("the stack is empty");
        }
        return items[size];
    }

    public int size() {
        return size;
    }
}
