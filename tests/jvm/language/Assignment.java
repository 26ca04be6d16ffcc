import java.util.function.IntSupplier;

class Program {
    static final int START;
    final int low, high;
    final IntSupplier width;

    static {
        int value;
        if ("a".isEmpty()) value = 1;
        else value = 2;
        START = value;
    }

    Program(int low) {
        this(low, low + START);
    }

    Program(int low, int high) {
        this.low = low;
        if (high < low) {
            this.high = low;
            width = () -> 0;
            return;
        }
        this.high = high;
        width = () -> this.high - this.low;
    }

    static int search(int x) throws Exception {
        final int found;
        int tries = 0;
        while (true) {
            if (++tries > x) {
                found = tries;
                break;
            }
        }
        int once;
        switch (x) {
            case 0:
                once = 1;
                break;
            case 1:
                throw new Exception("one");
            default:
                once = found;
        }
        IntSupplier supplier = () -> once + found;
        do {
            return supplier.getAsInt();
        } while (x > 0);
    }

    static String f(int x) {
        int a, b, c;
        boolean odd;
        try {
            a = search(x);
        } catch (Exception e) {
            a = -1;
        } finally {
            b = x;
        }
        if (!(x < 1 || (c = x * 2) > 4)) b += c;
        if (switch (x) { case 0 -> false; default -> (c = 3) > x; }) b += c;
        for (odd = false; x > 0 ? (c = x) > 0 : false; x--) odd ^= c > 0;
        if (false) b = c;
        return a + " " + b + odd + new Program(b).width.getAsInt();
    }
}
