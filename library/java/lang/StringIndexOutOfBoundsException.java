package java.lang;

/** The library's own are worded only on request, since printing an unknown index is costly and seldom needed. */
public class StringIndexOutOfBoundsException extends IndexOutOfBoundsException {
    private String wording;
    private int end;

    public StringIndexOutOfBoundsException() {}

    public StringIndexOutOfBoundsException(String message) {
        super(message);
    }

    public StringIndexOutOfBoundsException(int index) {
        this("String index out of range: {index}", index, 0, 0);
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
        return wording.replace("{end}", "" + end).replace("{length}", "" + length).replace("{index}", "" + index);
    }
}
