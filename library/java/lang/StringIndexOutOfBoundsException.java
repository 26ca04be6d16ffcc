package java.lang;

import howwrong.Release;

/** The library's own are worded only on request, since printing an unknown index is costly and seldom needed. */
public class StringIndexOutOfBoundsException extends IndexOutOfBoundsException {
    /** As Java 17 has it. Later releases have one wording for all indexes, and one for all ranges. */
    private String wording;
    private int end;
    private char[] indexed;

    public StringIndexOutOfBoundsException() {}

    public StringIndexOutOfBoundsException(String message) {
        super(message);
    }

    public StringIndexOutOfBoundsException(int index) {
        this("String index out of range: {index}", index, 0, 0);
    }

    /** From {@code charAt}, whose wording in Java 17 depends on whether the text is all Latin-1. */
    StringIndexOutOfBoundsException(char[] indexed, int index) {
        this("index {index}, length {length}", index, 0, indexed.length);
        this.indexed = indexed;
    }

    StringIndexOutOfBoundsException(String wording, int index, int end, int length) {
        this.wording = wording;
        this.index = index;
        this.end = end;
        this.length = length;
    }

    @Override
    public String getMessage() {
        if (wording == null) return super.getMessage();
        String words = Release.number() == 17 ? olderWording() : newerWording();
        return words.replace("{end}", "" + end).replace("{length}", "" + length).replace("{index}", "" + index);
    }

    private String olderWording() {
        for (int i = 0; indexed != null && i < length; i++) {
            if (indexed[i] > 0xff) return wording;
        }
        return indexed == null ? wording : "String index out of range: {index}";
    }

    private String newerWording() {
        if (wording.startsWith("String")) return wording;
        if (wording.startsWith("index")) return "Index {index} out of bounds for length {length}";
        String to = wording.contains("count") ? "{index} + {end}" : wording.contains("{end}") ? "{end}" : "{length}";
        return "Range [{index}, " + to + ") out of bounds for length {length}";
    }
}
