import java.util.ArrayList;
import java.util.List;

class Program {
    static int calls;
    static Long wide = 1L;

    static class Cell<T> {
        T item;
        T[] items;

        Cell(T item, T[] items) {
            this.item = item;
            this.items = items;
        }
    }

    static Program instance() {
        calls = calls * 2 + 1;
        return null;
    }

    static <N extends Integer> int unbox(N number) { return number + 1; }

    static String f(int x) {
        Cell<Integer> number = new Cell<>(x, new Integer[] {1, null});
        Cell<String> word = new Cell<>("w", new String[2]);
        int old = number.item++ + --number.items[0];
        number.item *= number.item += 2;
        word.item += x;
        word.items[x & 1] += word.item += 'c';
        instance().calls += instance().calls++ + 1;
        instance().calls = calls + 1;
        wide += wide++ << x;
        List<char[]> rows = new ArrayList<>();
        rows.add(new char[] {'a', 'b'});
        rows.get(0)[x % 2] ^= ' ';
        Byte small = 127;
        small++;
        Boolean flag = x > 1;
        flag ^= true;
        int a, b, c;
        a = b = c = x;
        a ^= b ^= a ^= 5;
        (c)++;
        c = -c-- - - --c;
        double ratio = a = (char) -1;
        ratio /= 0;
        c += ratio;
        try {
            old = number.items[x / 2]++;
            old = (Integer) (Object) (x == 0 ? word.item : old);
        } catch (NullPointerException | ClassCastException e) {
            old += 1000;
        }
        String text = old + " " + number.item + word.items[0] + word.items[1] + calls + wide + new String(rows.get(0));
        return text + small + flag + a + " " + b + " " + c + " " + (a = 1) + a + (a += 2) + a++ + a + unbox(x);
    }
}
