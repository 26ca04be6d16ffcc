public class Lock {
    private final String code;
    private String typed = "";
    private int triesLeft = 3;
    private boolean open;

    public Lock(int code) {
        this.code = "" + code;
    }

    public void press(int digit) {
        if (!open && triesLeft > 0) {
            typed += digit;
        }
        if (typed.length() == 2) {
            open = typed.equals(code);
            triesLeft = open ? 3 : triesLeft - 1;
            typed = "";
        }
    }

    public void close() {
        open = false;
        typed = "";
    }

    public boolean isOpen() {
        return open;
    }
}
