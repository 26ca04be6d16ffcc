import java.io.*;
import java.util.*;

/** Probes of what no single call shows. Each public method is one. */
public final class Scenarios {
    private Scenarios() {}

    public static void secondScannerFindsTheInputGone(Values v) {
        v.result(new Scanner(System.in).nextInt());
        v.result(new Scanner(System.in).hasNext());
    }

    public static void idleScannerLeavesTheInput(Values v) {
        Scanner idle = new Scanner(System.in);
        v.result(new Scanner(System.in).nextLine());
        v.result(idle.nextLine());
    }

    public static void closingAScannerClosesTheInput(Values v) throws IOException {
        new Scanner(System.in).close();
        v.result(new Scanner(System.in).hasNextLine());
        v.result(new BufferedReader(new InputStreamReader(System.in)).readLine());
    }

    public static void readersShareTheInput(Values v) throws IOException {
        if (v.oneIn(2)) v.result(System.in.read());
        Reader reader =
            v.oneIn(2) ? new InputStreamReader(System.in) : new InputStreamReader(new BufferedInputStream(System.in));
        if (v.oneIn(2)) v.result(reader.read());
        BufferedReader lines = new BufferedReader(reader);
        if (v.oneIn(2)) v.result(lines.readLine());
        v.result(new Scanner(v.oneIn(2) ? reader : lines));
        v.result(System.in.read());
    }

    public static void scannerCallsInAnyOrder(Values v) {
        Scanner scanner = v.anyScanner();
        for (int i = 0; i < 6; i++) {
            int call = v.pick(8);
            try {
                switch (call) {
                    case 0, 1 -> v.result(scanner.nextInt());
                    case 2 -> v.result(scanner.nextDouble());
                    case 3 -> v.result(scanner.next());
                    case 4 -> v.result(scanner.nextLine());
                    case 5 -> v.result(scanner.hasNextInt());
                    case 6 -> v.result(scanner.hasNextLine());
                    default -> v.result(scanner.findInLine("."));
                }
            } catch (NoSuchElementException thrown) {
                v.result(thrown);
            }
        }
    }

    public static void filesAreWrittenAndReadInAnyOrder(Values v) throws IOException {
        v.fileName();
        Scanner reader = new Scanner(new File("a.txt"));
        Writer writer = new StringWriter();
        for (int i = 0; i < 6; i++) {
            String name = v.oneOf("a.txt`b.txt`new.txt");
            switch (v.pick(10)) {
                case 0 -> writer = new PrintWriter(name);
                case 1 -> writer = new BufferedWriter(new FileWriter(name, v.oneIn(2)));
                case 2 -> writer = new PrintWriter(new FileWriter(name, true), true);
                case 3, 4 -> writer.write(v.small() + "\n");
                case 5 -> writer.flush();
                case 6 -> new PrintStream(name).printf("%d%n", i);
                case 7 -> v.result(v.oneIn(2) ? new File(name).delete() : new File(name).renameTo(new File("b.txt")));
                default -> v.result(reader.hasNextLine() ? reader.nextLine() : null);
            }
        }
        if (v.oneIn(2)) writer.close();
    }

    public static void unflushedFilesHoldWhatOverflowed(Values v) throws IOException {
        Writer writer = v.oneIn(3) ? new PrintWriter("long.txt") : new FileWriter("long.txt");
        for (int i = 0; i < 6; i++) {
            writer.write(v.oneOf("x`x`\u00e4`\u20ac").repeat(v.oneIn(6) ? 3000 : 100 + v.pick(100)));
            v.result(new File("long.txt").length());
        }
    }

    public static void formattedDatesAreParsed(Values v) {
        var format = java.time.format.DateTimeFormatter.ofPattern(v.datePattern());
        char[] text = v.anyLocalDateTime().format(format).toCharArray();
        if (v.oneIn(2)) text[v.pick(text.length)] = (char) ('0' + v.pick(11));
        String changed = new String(text);
        v.result(v.oneIn(3) ? java.time.LocalTime.parse(changed, format) : java.time.LocalDate.parse(changed, format));
    }

    public static void formatPrintsUpToItsFault(Values v) {
        System.out.printf("a %d b %d", 1, 2.0);
    }

    public static void splitAfterTrim(Values v) {
        String trimmed = v.watch((v.oneOf("` `  ") + v.anyString() + v.oneOf("` `  ")).trim());
        if (v.oneIn(4)) v.anyString().trim();
        v.result(trimmed.split(v.oneOf("\\s+` `a`[^b]+"), -v.pick(2)));
    }

    public static void everyMatchAndGroup(Values v) {
        var matcher = v.anyPattern().matcher(v.anyString() + v.anyString());
        while (matcher.find()) v.result(matcher);
    }

    public static void decimalFormatRounds(Values v) {
        var format = v.anyDecimalFormat();
        for (int i = 0; i < 8; i++) v.result(format.format(v.anyDouble() / (v.oneIn(3) ? 100 : 1)));
    }

    public static void constants(Values v) {
        v.result(String.CASE_INSENSITIVE_ORDER);
        v.result(new String("true").intern());
        v.result(Boolean.TRUE == Boolean.valueOf(v.anyBoolean()));
    }

    public static void extremeDoubles(Values v) {
        double[] extremes =
            {Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE, 0.49999999999999994, 0x1p52 + 0.5, 0x1p63};
        double value = extremes[v.pick(extremes.length)] * (v.anyBoolean() ? 1 : -1);
        v.result(new double[] {Math.ulp(value), Math.nextUp(value), Math.nextDown(value), Math.rint(value)});
        v.result(Math.round(value));
    }

    public static void stringKeysKeepTheirOrder(Values v) {
        Map<String, Integer> counts = new HashMap<>();
        for (int i = v.pick(30); i > 0; i--) counts.merge(v.oneOf("the`a`of`Aa`BB`and") + v.pick(6), 1, Integer::sum);
        v.result(counts.toString());
    }
}
