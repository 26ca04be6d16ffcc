public class Clock {
    private int hour;
    private int minute;

    public Clock(int hour, int minute) {
        this.hour = hour;
        this.minute = minute;
    }

    public void advance(int minutes) {
        minute += minutes;
        while (minute > 60) {
            minute -= 60;
            hour++;
        }
        hour %= 24;
    }

    public String toString() {
        return (hour < 10 ? "0" : "") + hour + ":" + (minute < 10 ? "0" : "") + minute;
    }
}
