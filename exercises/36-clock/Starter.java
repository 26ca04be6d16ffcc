public class Solution {
    // Your fields go here.

    public Solution(int hour, int minute) {
    }

    public void advance(int minutes) {
    }

    @Override
    public String toString() {
        return "";
    }
}
