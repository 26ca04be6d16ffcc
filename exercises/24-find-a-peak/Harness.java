import java.util.Arrays;

public class Harness {
    static void check(int[] heights) {
        int[] given = heights.clone();
        int peak = Submission.peak(given);
        assert Arrays.equals(given, heights) : "the array has changed";
        assert peak >= 0 && peak < heights.length : "the result is not an index of the array";
        assert peak == 0 || heights[peak - 1] <= heights[peak] : "the item on its left is higher";
        assert peak == heights.length - 1 || heights[peak + 1] <= heights[peak] : "the item on its right is higher";
    }
}
