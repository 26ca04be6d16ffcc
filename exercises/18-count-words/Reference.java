public class Reference {
    public static int words(String text) {
        int count = 0;
        char previous = ' ';
        for (char c : text.toCharArray()) {
            if (c != ' ' && previous == ' ') {
                count++;
            }
            previous = c;
        }
        return count;
    }
}
