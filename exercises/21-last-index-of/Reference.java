public class Reference {
    public static int lastIndexOf(int[] values, int wanted) {
        for (int i = values.length - 1; i >= 0; i--) {
            if (values[i] == wanted) {
                return i;
            }
        }
        return -1;
    }
}
