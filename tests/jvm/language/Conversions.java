class Program {
    static final int LIMIT = 1 << 7;
    static final String NAME = "n" + LIMIT + 'c' + 1.5f + true;

    static String kind(long value) { return "long"; }
    static String kind(Integer value) { return "Integer"; }
    static String kind(Object value) { return "Object"; }
    static String kind(char... values) { return "chars" + values.length; }

    static String f(int x) {
        byte b = (byte) (x * 100);
        b += 200;
        b >>>= 1;
        short s = (short) -x;
        s *= 1e4;
        char c = 'a';
        c -= x * 50;
        c++;
        int i = x;
        i += 3.7;
        i <<= 33L;
        long wide = 1L << x * 21 | 1 << x * 21;
        float small = wide;
        small /= 3;
        double nan = 0.0 / (x - 1) * (1.0 / (x - 2));
        String text = NAME + b + " " + s + " " + (int) c + " " + i + " " + (long) (small * 9) + " " + (int) nan + (nan < 1) + !(nan >= 1);
        text += (char) (c % 26 + 'a');
        text += null;
        text += 1 + 2 + "" + 1 + 2 + (x > 1 ? 'y' : 0) + (x > 1 ? 'y' : x) + (x > 0 ? 1 : 2.0) + (byte) (char) -x + (short) 1e10;
        Integer boxed = 126 + x, other = 126 + x, before = boxed++;
        Character letter = 'p';
        letter++;
        Long big = (long) x;
        big <<= 2;
        Object any = x > 1 ? boxed : "none";
        any += "!";
        text += (before == other) + " " + (boxed == 127 + x) + letter + big.equals(4) + big + any;
        text += kind(x) + kind(boxed) + kind(1.0) + kind() + kind('a', 'b') + (NAME == "n128c1.5true") + ("n" + x == "n1");
        try {
            Integer missing = x == 2 ? null : other;
            text += x > 0 ? missing : 0;
            text += (long) (Integer) (x == 3 ? (Object) big : other);
        } catch (NullPointerException | ClassCastException e) {
            text += e.getClass().getSimpleName();
        }
        StringBuilder builder = new StringBuilder("a");
        return text + builder + builder.append("b") + -2147483648 / (x - 2 | 1) + 0x7fff_ffffL * x + '\101' + """
            one \
            two\tthree""".length();
    }
}
