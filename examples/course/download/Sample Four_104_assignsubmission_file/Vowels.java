public class Vowels {
    public static int vowels(String text) {
        int count = 0;
        for (char letter : text.toCharArray()) {
            char c = Character.toLowerCase(letter);
            if (c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u') count++;
        }
        return count;
    }
}
