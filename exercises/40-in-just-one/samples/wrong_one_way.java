import java.util.HashSet;
import java.util.Set;

public class Solution {
    public static Set<Integer> inJustOne(Set<Integer> a, Set<Integer> b) {
        Set<Integer> result = new HashSet<>(a);
        for (int number : b) {
            result.remove(number);
        }
        return result;
    }
}
