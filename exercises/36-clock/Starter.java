public class Clock {
    // Your fields go here.

    public Clock(int hour, int minute) {
    }

    public void advance(int minutes) {
    }

    @Override
    public String toString() {
        return "";
    }
}
