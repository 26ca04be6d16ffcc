import java.util.ArrayList;
import java.util.List;

class Program {
    enum Day { MON, TUE, WED, THU }

    static StringBuilder log = new StringBuilder();

    static int overridden(int x) {
        for (int i = 0; i < 3; i++) {
            try {
                try {
                    if (x == i) return i;
                    if (x == 3) throw new IllegalStateException();
                    continue;
                } finally {
                    log.append(i++);
                    if (x == 2) break;
                }
            } catch (IllegalStateException e) {
                return -1;
            } finally {
                log.append('f');
                if (x == 3) return -2;
            }
        }
        return 9;
    }

    static int kept(int x) {
        try {
            return x;
        } finally {
            x = 50;
        }
    }

    static String f(int x) {
        outer:
        for (int i = 0, j = 9; i < j; i++, j--) {
            int k = 0;
            do {
                if (k == x) continue outer;
                if (i > x) break outer;
                if (k == 1) continue;
                log.append(k);
            } while (++k < 3);
        }
        block: {
            if (x == 1) break block;
            log.append('b');
        }
        switch (x * 1000) {
            case 0:
                int shared = 1;
                log.append(shared);
            default:
                shared = 2;
                log.append(shared);
                break;
            case 2000:
            case 3000:
                if (x == 3) break;
                log.append('t');
        }
        String word = x == 0 ? "Aa" : x == 1 ? "BB" : x == 2 ? "" : null;
        try {
            switch (word) {
                case "Aa", "C" -> log.append('A');
                case "BB" -> { }
                default -> log.append('D');
            }
        } catch (NullPointerException e) {
            log.append('N');
        }
        int value = 5;
        value = 10 + switch (Day.values()[x]) {
            case MON, TUE -> x;
            case WED -> {
                try {
                    yield 7;
                } finally {
                    log.append(value);
                }
            }
            case THU -> switch ((Character) 'c') {
                case 'c': value++;
                default: yield value;
            };
        };
        int[] items = {1, 2, 3};
        for (long item : items) {
            items[2] = x;
            log.append(item);
        }
        List<Integer> list = new ArrayList<>();
        list.add(x);
        for (double item : list) log.append(item);
        final int late;
        if (x > 1 && (late = x) > 2) log.append(late);
        synchronized (log) {
            while (true) if (value++ > 12) break;
        }
        assert x < 0 : "off";
        return "" + overridden(x) + kept(x) + value + log;
    }
}
