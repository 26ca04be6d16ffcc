package java.util.regex;

public class PatternSyntaxException extends IllegalArgumentException {
    PatternSyntaxException() {
        super(String.unknown());
    }
}
