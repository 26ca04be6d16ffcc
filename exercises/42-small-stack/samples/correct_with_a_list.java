import java.util.ArrayList;
import java.util.List;

public class SmallStack {
    private final List<Integer> items = new ArrayList<>();
    private final int capacity;

    public SmallStack(int capacity) {
        this.capacity = capacity;
    }

    public boolean push(int item) {
        return items.size() < capacity && items.add(item);
    }

    public int pop() {
        if (items.isEmpty()) {
            throw new IllegalStateException();
        }
        return items.remove(items.size() - 1);
    }

    public int size() {
        return items.size();
    }
}
