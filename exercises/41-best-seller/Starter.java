import java.util.Map;

public class Solution {
    public static String bestSeller(Map<String, Integer> sales) {
        return null;
    }
}
