import java.util.HashSet;
import java.util.Set;

public class Solution {
    public static Set<Integer> inJustOne(Set<Integer> a, Set<Integer> b) {
        return new HashSet<>();
    }
}
