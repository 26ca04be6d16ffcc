import java.util.List;

public class Solution {
    public static void removeNegatives(List<Integer> numbers) {
        numbers.removeIf(n -> n < 0);
    }
}
