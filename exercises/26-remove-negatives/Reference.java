import java.util.List;

public class Reference {
    public static void removeNegatives(List<Integer> numbers) {
        for (int i = numbers.size() - 1; i >= 0; i--) {
            if (numbers.get(i) < 0) {
                numbers.remove(i);
            }
        }
    }
}
