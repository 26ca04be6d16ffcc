class Program {
    static String log = "";

    static class Base {
        Base(int n) {
            log += "base " + n + " sees " + shown() + ";";
        }

        String shown() {
            return "";
        }
    }

    static class Checked extends Base {
        final int early;
        int late = 5;

        Checked(int n) {
            if (n == 0) throw new IllegalArgumentException("zero");
            int doubled = 2 * n;
            java.util.function.IntSupplier later = () -> doubled + 1;
            this.early = later.getAsInt();
            super(doubled);
            log += "after " + doubled + " " + late + ";";
        }

        Checked(String digits) {
            log += "parsing;";
            this(Integer.parseInt(digits));
        }

        String shown() {
            return early + " " + late;
        }
    }

    static String f(int x) {
        try {
            new Checked("" + x);
        } catch (IllegalArgumentException refused) {
            log += refused.getMessage();
        }
        return log;
    }
}
