import module java.base;

class Program {
    sealed interface Shape {}
    record Circle(int radius) implements Shape {}
    record Pair(Shape left, Shape right) implements Shape {}
    enum Dot implements Shape { SMALL, LARGE }
    record Box<T>(T item) {}

    record Loud(int first, int second) {
        public int first() {
            log.append("first ");
            return 6 / first;
        }
    }

    static final StringBuilder log = new StringBuilder();

    static int size(Shape shape) {
        return switch (shape) {
            case Circle(int radius) when radius > 1 -> radius * 10;
            case Circle circle -> circle.radius();
            case Pair(Circle(var radius), Dot _) -> -radius;
            case Pair(Shape left, Shape right) -> size(left) + size(right);
            case Dot.SMALL -> 100;
            case Dot.LARGE -> 200;
        };
    }

    static String kind(Object value) {
        Supplier<String> later;
        switch (value) {
            case null:
                return "null";
            case Integer n when n % 2 == 1:
                later = () -> "odd " + n;
                break;
            case Integer _, Long _:
                log.append("number ");
            case int[] _:
                later = () -> "fell";
                break;
            case Box(String text) when text.chars().anyMatch(c -> c == '2'):
                return text;
            case Box(var item):
                return "box of " + item;
            default:
                later = value::toString;
        }
        return later.get();
    }

    static String constants(Integer number, String text, Dot dot) {
        int first = switch (number) { case 0, 1 -> 1; case Integer n when n > 2 -> n; case null, default -> 9; };
        int second = switch (text) { case "1" -> 1; case null -> 2; case String other -> other.length() + 4; };
        return first + "" + second + switch (dot) { case null -> "none"; case Dot.SMALL -> "s"; case LARGE -> "l"; };
    }

    static String attempt(Supplier<Object> action) {
        try {
            return action.get() + ";";
        } catch (MatchException mismatch) {
            return "no match " + (mismatch.getCause() instanceof ArithmeticException) + ";";
        } catch (NullPointerException _) {
            return "null;";
        }
    }

    static String f(int x) {
        Shape circle = x == 0 ? null : new Circle(x);
        for (Shape shape : Arrays.asList(circle, new Pair(circle, Dot.SMALL), new Pair(Dot.LARGE, circle))) {
            log.append(attempt(() -> size(shape)));
        }
        for (Object value : Arrays.asList(x, 5L, null, new int[0], new Box<>("" + x), new Box<>(null), 1.5)) {
            log.append(kind(value)).append(';');
        }
        log.append(constants(x == 2 ? null : x, x == 3 ? null : "" + x, x == 0 ? null : Dot.values()[x % 2]));
        log.append(attempt(() -> new Loud(x, 7) instanceof Loud(int first, _) ? first : -1));
        log.append(attempt(() -> switch (new Box<>(circle)) {
            case Box(Circle _) -> 1;
            case Box(Pair _), Box(Dot _) -> 2;
        }));
        int _ = log.append('.').length();
        return log.toString();
    }
}
