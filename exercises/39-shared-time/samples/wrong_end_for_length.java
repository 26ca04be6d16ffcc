public class Solution {
    public static Meeting overlap(Meeting first, Meeting second) {
        int start = Math.max(first.start(), second.start());
        int end = Math.min(first.start() + first.hours(), second.start() + second.hours());
        return start < end ? new Meeting(start, end) : null;
    }
}
