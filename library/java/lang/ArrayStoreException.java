package java.lang;

public class ArrayStoreException extends RuntimeException {
    public ArrayStoreException() {}

    public ArrayStoreException(String message) {
        super(message);
    }

    @Override
    public String getMessage() {
        return raisedByHost ? String.unknown() : super.getMessage();
    }
}
