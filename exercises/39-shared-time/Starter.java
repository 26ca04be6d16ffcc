public class Solution {
    public static Meeting overlap(Meeting first, Meeting second) {
        return null;
    }
}
