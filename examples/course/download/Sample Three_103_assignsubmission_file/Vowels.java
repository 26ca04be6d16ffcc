public class Vowels {
    public static int vowels(String text) {
        int count = 0;
        for (int i = text.length() - 1; i > 0; i--) {
            switch (text.charAt(i)) {
                case 'a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U' -> count++;
                default -> { }
            }
        }
        return count;
    }
}
