public class Solution {
    public static String mystery(String word) {
        return word.replace("aa", "a").replace("bb", "b").replace("cc", "c");
    }
}
