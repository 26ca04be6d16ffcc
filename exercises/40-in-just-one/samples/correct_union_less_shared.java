import java.util.Set;
import java.util.TreeSet;

public class Solution {
    public static Set<Integer> inJustOne(Set<Integer> a, Set<Integer> b) {
        Set<Integer> all = new TreeSet<>(a);
        all.addAll(b);
        all.removeIf(number -> a.contains(number) && b.contains(number));
        return all;
    }
}
