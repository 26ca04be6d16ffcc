class Program {
    static String log = "";
    static int count;
    int field;

    static int note(int value) {
        log += value + ",";
        return value;
    }

    static int three(int a, int b, int c) {
        return a * 100 + b * 10 + c;
    }

    static String f(int x) {
        int a = x, b = 7;
        b = a + (a = b);
        a += a++ + ++a;
        a = a--;
        note(three(a, a = 2, a++) + a);
        int[] p = {1, 2, 3, 4}, q = {5, 6, 7, 8}, old = p;
        int i = x & 1;
        p[i++] += i * 10;
        p[i] = i = 0;
        p[(p = q)[0] - 5] -= 3;
        note(old[0] + old[1] * 3 + old[2] * 5 + q[0]);
        count += count++ + note(count);
        Program one = new Program(), first = one;
        one.field = (one = new Program()).field + 4;
        note(first.field > one.field ? note(1) : note(2));
        try {
            int[] none = null;
            none[note(3)] = note(4);
        } catch (NullPointerException e) {
            log += "N";
        }
        try {
            p[x + 2] += note(5);
            a = note(6) / (x - 1);
        } catch (ArrayIndexOutOfBoundsException | ArithmeticException e) {
            log += "E" + a;
        }
        try {
            long[][][] grid = new long[note(x)][note(x - 2)][];
            note(grid.length + grid[0].length);
        } catch (NegativeArraySizeException e) {
            log += "S";
        }
        Program nobody = null;
        nobody.count++;
        boolean flag = x > 1;
        flag = flag != (flag = x > 2) || !(flag &= x == 0) && note(7) > b;
        return log + a + " " + b + " " + count + flag;
    }
}
