import java.util.Arrays;

public class Solution {
    public static int classify(int a, int b, int c) {
        int[] sides = {a, b, c};
        Arrays.sort(sides);
        if (sides[0] + sides[1] <= sides[2]) return 4;
        if (sides[0] == sides[2]) return 3;
        if (sides[0] == sides[1] || sides[1] == sides[2]) return 2;
        return 1;
    }
}
