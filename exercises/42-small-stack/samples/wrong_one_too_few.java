public class SmallStack {
    private final int[] items;
    private int size;

    public SmallStack(int capacity) {
        items = new int[capacity];
    }

    public boolean push(int item) {
        if (size >= items.length - 1) {
            return false;
        }
        items[size] = item;
        size++;
        return true;
    }

    public int pop() {
        if (size == 0) {
            throw new IllegalStateException("the stack is empty");
        }
        size--;
        return items[size];
    }

    public int size() {
        return size;
    }
}
