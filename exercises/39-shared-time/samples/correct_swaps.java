public class Solution {
    public static Meeting overlap(Meeting first, Meeting second) {
        if (first.start() > second.start()) {
            return overlap(second, first);
        }
        int left = first.start() + first.hours() - second.start();
        if (left <= 0) {
            return null;
        }
        return left >= second.hours() ? second : new Meeting(second.start(), left);
    }
}
