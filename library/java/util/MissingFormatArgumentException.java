package java.util;

public class MissingFormatArgumentException extends IllegalFormatException {
    public MissingFormatArgumentException(String specifier) {
        super("Format Objects.requireNonNull(specifier) '" + Objects.requireNonNull(specifier) + "'");
    }
}
