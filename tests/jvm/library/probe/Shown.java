import java.io.*;
import java.text.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;

/** Writes down all that a program could find out about an object, using it up if need be. */
final class Shown {
    final Log text;
    private final Values values;
    private final boolean withMessages;

    Shown(Values values, Log text, boolean withMessages) {
        this.text = text;
        this.values = values;
        this.withMessages = withMessages;
    }

    void addResult(Object result) {
        for (int i = 0; i < values.watched.size(); i++) {
            if (result == values.watched.get(i) && !(result instanceof BaseStream)) text.append("(is " + i + ")");
        }
        if (result == "" | result == "true" | result == "false" | result == "null" | result == "NaN") {
            text.append("(literal)");
        }
        if (result instanceof Integer box && box == Integer.valueOf(box.intValue())) text.append("(cached)");
        if (result instanceof Long box && box == Long.valueOf(box.longValue())) text.append("(cached)");
        if (result instanceof Character box && box == Character.valueOf(box.charValue())) text.append("(cached)");
        if (result == Boolean.TRUE | result == Boolean.FALSE) text.append("(cached)");
        add(result);
    }

    /** For a receiver or an argument after the call, where a stream is spent and a function has no state. */
    void addState(Object object) {
        if (!(object instanceof BaseStream || object instanceof Collector || object instanceof Comparator)) {
            add(object, false);
        }
    }

    void add(Object object) {
        add(object, true);
    }

    private void add(Object object, boolean isResult) {
        try {
            if (object == null || object instanceof CharSequence || object instanceof Character
                    || object instanceof Boolean) {
                text.append('"').append(object).append('"');
            } else if (object instanceof Double || object instanceof Float) {
                text.append(object.getClass().getSimpleName())
                    .append(Double.doubleToLongBits(((Number) object).doubleValue()));
            } else if (object instanceof Number) {
                text.append(object).append(object.getClass().getSimpleName().charAt(0));
            } else if (object instanceof Throwable thrown) {
                addThrowable(thrown);
            } else if (!addArray(object) && !addContainer(object) && !addText(object) && isResult) {
                addFunction(object);
            }
        } catch (IOException | RuntimeException thrown) {
            text.append(" and then ");
            addThrowable(thrown);
        }
    }

    void addFiles() {
        for (String name : Surroundings.NAMES.split("`")) {
            File file = new File(name);
            try {
                addItem(file.isFile() ? java.nio.file.Files.readString(file.toPath()) : file.exists());
            } catch (IOException thrown) {
                addThrowable(thrown);
            }
        }
    }

    private void addThrowable(Throwable thrown) {
        text.append(thrown.getClass().getName());
        if (!withMessages) return;
        text.append(": ").append(thrown.getMessage()).append(thrown.getSuppressed().length);
        if (thrown.getCause() != null) text.append(" from ").append(thrown.getCause().getClass().getName());
    }

    private boolean addArray(Object object) {
        if (object instanceof Object[] items) {
            text.append(items.getClass().getSimpleName());
            for (Object item : items) addItem(item);
        } else if (object instanceof int[] items) {
            for (int item : items) text.append(item).append(' ');
        } else if (object instanceof long[] items) {
            for (long item : items) text.append(item).append(' ');
        } else if (object instanceof double[] items) {
            for (double item : items) addItem(item);
        } else if (object instanceof float[] items) {
            for (float item : items) addItem(item);
        } else if (object instanceof short[] items) {
            for (short item : items) text.append(item).append(' ');
        } else if (object instanceof byte[] items) {
            for (byte item : items) text.append(item).append(' ');
        } else if (object instanceof boolean[] items) {
            for (boolean item : items) text.append(item).append(' ');
        } else if (object instanceof char[] items) {
            text.append(new String(items));
        } else {
            return false;
        }
        return true;
    }

    private void addItem(Object item) {
        text.append(item == "" ? " (literal)" : " ");
        add(item);
    }

    private boolean addContainer(Object object) {
        if (object instanceof Collection items) {
            text.append('[').append(items.size()).append(':');
            if (values.hasUnordered) {
                for (int i = 0; i < 10; i++) text.append(items.contains(i) ? i : "");
            } else {
                for (Object item : items) addItem(item);
            }
            text.append(']');
        } else if (object instanceof Map map) {
            add(values.hasUnordered ? map.keySet() : map.entrySet());
            for (int i = 0; values.hasUnordered && !(map instanceof LinkedHashMap) && i < 10; i++) addItem(map.get(i));
        } else if (object instanceof Map.Entry entry) {
            add(entry.getKey());
            text.append('=');
            add(entry.getValue());
        } else if (object instanceof Iterator cursor && !(object instanceof Scanner)) {
            if (values.hasListIterator && cursor instanceof ListIterator list) text.append(list.nextIndex());
            for (int i = 0; i < 50 && cursor.hasNext(); i++) addItem(cursor.next());
        } else if (object instanceof Enumeration items) {
            while (items.hasMoreElements()) addItem(items.nextElement());
        } else if (object instanceof BaseStream) {
            addStream(object);
        } else if (object instanceof Optional optional) {
            add(optional.orElse("empty"));
        } else if (object instanceof OptionalDouble optional) {
            add(optional.isPresent() ? optional.getAsDouble() : "empty");
        } else if (object instanceof LongSummaryStatistics totals) {
            // JDK 17 prints a large average with more than its shortest digits.
            add(new Object[] {totals.getCount(), totals.getSum(), totals.getMin(), totals.getMax(),
                totals.getAverage()});
        } else if (object instanceof OptionalInt || object instanceof OptionalLong
            || object instanceof IntSummaryStatistics
                || object instanceof DoubleSummaryStatistics
                || object instanceof Enum && !(object instanceof Comparator)
                || object instanceof BitSet || object instanceof AtomicBoolean
                || object instanceof java.math.MathContext) {
            text.append(object);
        } else if (object instanceof Random random) {
            text.append(random.nextInt());
        } else {
            return false;
        }
        return true;
    }

    /** It may have no end. */
    private void addStream(Object object) {
        if (object instanceof Stream stream) add(stream.limit(50).toArray());
        if (object instanceof IntStream stream) add(stream.limit(50).toArray());
        if (object instanceof LongStream stream) add(stream.limit(50).toArray());
        if (object instanceof DoubleStream stream) add(stream.limit(50).toArray());
    }

    private boolean addText(Object object) throws IOException {
        if (object instanceof Scanner scanner) {
            text.append(scanner.hasNext());
            while (scanner.hasNextLine()) addItem(scanner.nextLine());
        } else if (object instanceof Reader reader) {
            for (int c = reader.read(); c >= 0; c = reader.read()) text.append((char) c);
        } else if (object instanceof Pattern pattern) {
            add(pattern.split("aab Ab,1.\nc"));
        } else if (object instanceof Matcher matcher) {
            for (int i = 0; i <= matcher.groupCount(); i++) text.append(matcher.start(i)).append(-matcher.end(i));
        } else if (object instanceof NumberFormat format) {
            text.append(format.format(-1234.565)).append(format.format(0.25)).append(format.format(0));
        } else if (object instanceof StringWriter || object instanceof StringJoiner || object instanceof Locale) {
            text.append(object);
        } else if (object instanceof File || object instanceof java.nio.file.Path
                || object instanceof java.time.temporal.Temporal || object instanceof java.time.temporal.TemporalAmount) {
            text.append(object);
        } else if (object instanceof java.time.format.DateTimeFormatter format) {
            text.append(format.format(java.time.LocalDateTime.of(2024, 9, 3, 0, 5)));
        } else if (object instanceof Writer writer) {
            if (values.watched.size() % 2 == 0) writer.flush();
        } else if (object instanceof Class type) {
            text.append(type.getName());
        } else {
            return false;
        }
        return true;
    }

    private void addFunction(Object object) {
        if (object instanceof Comparator order) {
            Object[] samples = {1, 5, 2, null, Map.entry(1, 4), Map.entry(2, 3), "a", "B"};
            for (int i = 1; i < samples.length; i++) addComparison(order, samples[i - 1], samples[i]);
        }
        if (object instanceof Collector collector) {
            add(Stream.of(3, 1, 20, 2).collect(collector));
            add(Stream.of("b", "a", "b").collect(collector));
        }
        if (object instanceof Function function) add(function.apply(3));
        if (object instanceof BiFunction function) add(function.apply(3, 8));
        if (object instanceof Predicate function) add(function.test(3));
        if (object instanceof BiPredicate function) add(function.test(3, 8));
        if (object instanceof Consumer function) function.accept(3);
        if (object instanceof BiConsumer function) function.accept(3, 8);
        if (object instanceof IntUnaryOperator function) add(function.applyAsInt(3));
        if (object instanceof LongUnaryOperator function) add(function.applyAsLong(3));
        if (object instanceof DoubleUnaryOperator function) add(function.applyAsDouble(3));
        if (object instanceof IntPredicate function) add(function.test(3));
        if (object instanceof LongPredicate function) add(function.test(3));
        if (object instanceof DoublePredicate function) add(function.test(3));
        if (object instanceof IntConsumer function) function.accept(3);
        if (object instanceof LongConsumer function) function.accept(3);
        if (object instanceof DoubleConsumer function) function.accept(3);
    }

    private void addComparison(Comparator order, Object left, Object right) {
        try {
            text.append(order.compare(left, right));
        } catch (ClassCastException | NullPointerException thrown) {
            text.append(thrown.getClass().getName());
        }
    }
}
