import java.util.List;

public class Solution {
    public static void removeNegatives(List<Integer> numbers) {
        for (int i = 0; i < numbers.size(); i++) {
            if (numbers.get(i) < 0) {
                numbers.remove(i);
            }
        }
    }
}
