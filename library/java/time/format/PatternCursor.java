package java.time.format;

import howwrong.Host;

/** Goes through a pattern, a run of one letter or a piece of text at a time. */
final class PatternCursor {
    /** 0 for text. */
    char letter;
    int width;
    String literal;

    private final String pattern;
    private int position;

    PatternCursor(String pattern) {
        this.pattern = pattern;
    }

    private static boolean isLetter(char c) {
        return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z';
    }

    boolean isBeforeLetter() {
        return position < pattern.length() && isLetter(pattern.charAt(position));
    }

    boolean next() {
        if (position == pattern.length()) return false;
        int start = position;
        char first = pattern.charAt(position++);
        letter = isLetter(first) ? first : 0;
        while (letter != 0 && position < pattern.length() && pattern.charAt(position) == letter) position++;
        width = position - start;
        literal = "" + first;
        if ("[]{}#0123456789".indexOf(first) >= 0) throw Host.unsupported("`" + first + "` in the pattern of a date");
        if (first == '\'') {
            position = pattern.indexOf('\'', position) + 1;
            if (position <= start + 2 || pattern.startsWith("'", position)) {
                throw Host.unsupported("a doubled or unclosed quote in the pattern of a date");
            }
            literal = pattern.substring(start + 1, position - 1);
        }
        return true;
    }

    void requireModelled() {
        int widest = letter == 'a' || letter == 0 ? 1 : "dHhms".indexOf(letter) >= 0 ? 2 : 4;
        if (letter != 0 && "yuMdEHhmsa".indexOf(letter) < 0 || width > widest) {
            throw Host.unsupported("`" + literal.repeat(width) + "` in the pattern of a date");
        }
    }
}
