import java.io.IOException;

class Program {
    static String log = "";

    static class Refusal extends Exception {
        final int code;

        Refusal(int code) {
            super("code " + code);
            this.code = code;
        }
    }

    static class Door implements AutoCloseable {
        private final int number;

        Door(int number) throws Refusal {
            if (number == 13) throw new Refusal(number);
            this.number = number;
            log += "(" + number;
        }

        @Override
        public void close() throws IOException {
            log += number + ")";
            if (number % 2 == 1) throw new IOException("stuck " + number);
        }
    }

    static int enter(int x) throws Refusal, IOException {
        Door given = new Door(4);
        try (given; Door none = null; Door first = new Door(x); var second = new Door(10 + x)) {
            if (x == 1) throw new Refusal(1);
            if (x == 2) return 2;
        } catch (final Exception e) {
            log += "c";
            throw e;
        } finally {
            log += "f";
        }
        return 0;
    }

    static String f(int x) {
        try {
            int result = enter(x);
            log += result;
        } catch (Refusal | IOException e) {
            log += e.getMessage() + e.getSuppressed().length + (e instanceof Refusal refusal ? refusal.code : -1);
        }
        try {
            Object[] words = new String[1];
            if (x == 0) words[0] = x;
            if (x == 1) throw null;
            if (x == 2) throw new AssertionError(x);
        } catch (RuntimeException e) {
            log += e.getClass().getSimpleName();
        } catch (Throwable e) {
            log += e.getMessage();
        }
        return log;
    }
}
