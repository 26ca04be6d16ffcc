import java.util.List;

public class Solution {
    public static void removeNegatives(List<Integer> numbers) {
        for (Integer n : numbers) {
            if (n < 0) numbers.remove(n);
        }
    }
}
