public class SmallStack {
    // Your fields go here.

    public SmallStack(int capacity) {
    }

    public boolean push(int item) {
        return false;
    }

    public int pop() {
        return 0;
    }

    public int size() {
        return 0;
    }
}
