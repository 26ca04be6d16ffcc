public class Reference {
    public static int peak(int[] heights) {
        int i = 0;
        while (i + 1 < heights.length && heights[i + 1] > heights[i]) {
            i++;
        }
        return i;
    }
}
