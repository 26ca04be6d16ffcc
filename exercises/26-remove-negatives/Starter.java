import java.util.List;

public class Solution {
    public static void removeNegatives(List<Integer> numbers) {
        // Your code goes here.
    }
}
