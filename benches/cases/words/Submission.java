class Submission {
    static int words(String text) {
        int spaces = 0;
        for (char c : text.toCharArray()) {
            if (c == ' ') spaces++;
        }
        return spaces + 1;
    }
}
