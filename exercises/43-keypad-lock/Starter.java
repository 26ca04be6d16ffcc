public class Lock {
    // Your fields go here.

    public Lock(int code) {
    }

    public void press(int digit) {
    }

    public void close() {
    }

    public boolean isOpen() {
        return false;
    }
}
