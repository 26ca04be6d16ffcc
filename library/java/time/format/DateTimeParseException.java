package java.time.format;

import howwrong.Host;
import java.time.DateTimeException;

public class DateTimeParseException extends DateTimeException {
    private final String parsed;

    public DateTimeParseException(String message, CharSequence text, int index) {
        super(message);
        parsed = text.toString();
    }

    public String getParsedString() {
        return parsed;
    }

    @Override
    public Throwable getCause() {
        throw Host.unsupported("the cause of a DateTimeParseException");
    }
}
