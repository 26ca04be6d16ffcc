class Reference {
    static int words(String text) {
        int words = 0;
        char previous = ' ';
        for (char c : text.toCharArray()) {
            if (c != ' ' && previous == ' ') words++;
            previous = c;
        }
        return words;
    }
}
