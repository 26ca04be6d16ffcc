package java.lang;

/** The library's own are worded only on request, since printing an unknown index is costly and seldom needed. */
public class StringIndexOutOfBoundsException extends IndexOutOfBoundsException {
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

    /** From {@code charAt}, whose wording depends on whether the text is all Latin-1. */
    StringIndexOutOfBoundsException(char[] indexed, int index) {
        this("String index out of range: {index}", index, 0, indexed.length);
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
        for (int i = 0; indexed != null && i < length; i++) {
            if (indexed[i] > 0xff) return "index " + index + ", length " + length;
        }
        return wording.replace("{end}", "" + end).replace("{length}", "" + length).replace("{index}", "" + index);
    }
}
