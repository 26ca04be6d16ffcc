class Program {
    static String log = "";

    static int note(String text) {
        log += text + " ";
        return log.length();
    }

    interface Limits {
        int FIXED = 3;
        int COMPUTED = note("Limits");
    }

    static class Base {
        static int shared = note("Base");
        int early = note("early");

        Base(int size) {
            note("Base(" + describe() + ")");
        }

        String describe() { return "base"; }
    }

    static class Derived extends Base implements Limits {
        static final String CONSTANT = "constant";
        static int own;
        final int fixed = 8;
        int late = 5;

        static { own = note("Derived"); }

        { note("block" + late); }

        Derived() {
            this(note("argument"));
            note("Derived()");
        }

        Derived(int size) {
            super(size);
        }

        @Override
        String describe() { return late + "/" + fixed; }
    }

    static class Leaf extends Base {
        Leaf(int size) { super(size); }

        static void touch() { note("touch"); }
    }

    static class Left { static int value = Right.value + 1; }

    static class Right { static int value = Left.value + 10; }

    static class Broken { static int value = 1 / (log.length() - log.length()); }

    static String f(int x) {
        note(Derived.CONSTANT + Limits.FIXED + new Derived[1].length);
        switch (x) {
            case 0 -> Derived.shared++;
            case 1 -> new Derived(note("first"));
            case 2 -> Derived.own = note("value");
            default -> Leaf.touch();
        }
        new Derived();
        note("" + (x % 2 == 0 ? Left.value : Right.value) + Left.value + Derived.COMPUTED);
        try {
            Broken.value++;
        } catch (ExceptionInInitializerError e) {
            note(e.getCause().getClass().getSimpleName());
        }
        return log;
    }
}
