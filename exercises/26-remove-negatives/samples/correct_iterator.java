import java.util.Iterator;
import java.util.List;

public class Solution {
    public static void removeNegatives(List<Integer> numbers) {
        Iterator<Integer> it = numbers.iterator();
        while (it.hasNext()) {
            if (it.next() < 0) it.remove();
        }
    }
}
