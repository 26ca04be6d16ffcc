import java.util.Map;

public class Solution {
    public static String bestSeller(Map<String, Integer> sales) {
        String best = null;
        int most = -1;
        for (Map.Entry<String, Integer> entry : sales.entrySet()) {
            int sold = entry.getValue();
            if (sold > most) {
                best = entry.getKey();
                most = sold;
            }
        }
        return best;
    }
}
