import java.util.Map;
import java.util.TreeSet;

public class Solution {
    public static String bestSeller(Map<String, Integer> sales) {
        String best = null;
        for (String name : new TreeSet<>(sales.keySet())) {
            if (best == null || sales.get(name) > sales.get(best)) {
                best = name;
            }
        }
        return best;
    }
}
