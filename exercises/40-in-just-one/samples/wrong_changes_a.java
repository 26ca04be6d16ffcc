import java.util.HashSet;
import java.util.Set;

public class Solution {
    public static Set<Integer> inJustOne(Set<Integer> a, Set<Integer> b) {
        Set<Integer> result = a;
        for (int number : b) {
            if (!result.remove(number)) {
                result.add(number);
            }
        }
        return result;
    }
}
