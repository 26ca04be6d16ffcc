public class Reference {
    public static char firstUnique(String word) {
        for (char letter : word.toCharArray()) {
            if (word.indexOf(letter) == word.lastIndexOf(letter)) {
                return letter;
            }
        }
        return '-';
    }
}
