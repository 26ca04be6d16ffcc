class Program {
    static String log = "";

    static int note(String text) {
        log += text + " ";
        return log.length();
    }

    interface Root {
        int ROOT = note("Root");

        default int root() { return ROOT; }
    }

    interface Plain extends Root {
        int PLAIN = note("Plain");

        static void touch() {}
    }

    interface Action extends Plain {
        int ACTION = note("Action");

        void run();

        private void unused() {}
    }

    interface Other extends Root {
        int OTHER = note("Other");

        default void other() {}
    }

    static class Base implements Other {}

    static class Middle extends Base {}

    static class Leaf extends Middle implements Action, Other {
        static int leaf = note("Leaf");

        public void run() {}
    }

    static Base receiver() {
        note("receiver");
        return new Base();
    }

    static String f(int x) {
        switch (x) {
            case 0 -> new Leaf();
            case 1 -> new Middle();
            case 2 -> note("" + Action.ACTION);
            default -> ((Action) () -> note("run")).run();
        }
        note("then");
        Action action = receiver()::other;
        return log + Leaf.leaf;
    }
}
