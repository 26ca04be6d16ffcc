import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.ToolProvider;

/**
 * Writes what the tests hold the library to. Its arguments are the library, a folder to write in that is on the class
 * path, the number of seeds, a regular expression for the probes to run, and the standard input of
 * those with "Input" in their names.
 */
public final class LibraryTruth {
    private static final Set<String> NOT_PROBED = Set.of(
        // They act on the whole JVM.
        "java.lang.System.exit(int)", "java.lang.System.gc()", "java.lang.String.intern()",
        // HotSpot's last bit may differ. The tests of src/ir/strict_math hold them to it.
        "java.lang.Math.sin(double)", "java.lang.Math.cos(double)", "java.lang.Math.tan(double)",
        "java.lang.Math.exp(double)", "java.lang.Math.log(double)", "java.lang.Math.log10(double)",
        "java.lang.Math.cbrt(double)", "java.lang.Math.tanh(double)", "java.lang.Math.pow(double,double)",
        // They read the clock or draw without a seed, which tests/suite/world.rs covers.
        "java.lang.System.currentTimeMillis()", "java.lang.System.nanoTime()", "java.time.Instant.now()",
        "java.time.LocalDate.now()", "java.time.LocalDateTime.now()", "java.time.LocalTime.now()",
        "java.time.Year.now()", "java.time.YearMonth.now()", "java.lang.Math.random()", "java.lang.StrictMath.random()",
        "java.util.Collections.shuffle(java.util.List)",
        // Any look at what they give is unsupported.
        "java.io.OutputStream.write(int)", "java.io.FilterOutputStream.write(int)", "java.util.EnumMap.hashCode()",
        "java.util.Random.<init>()", "java.util.regex.PatternSyntaxException.getMessage()");
    /** They redirect the console, which the probes themselves need. tests/suite/junit.rs covers them. */
    private static final String REDIRECTING =
        "java.io.ByteArray.*|java.lang.System.set(In|Out|Err).*|java.io.PrintStream.<init>.java.io.OutputStream,.*";
    /** The working folder, which is emptied before each run. */
    private static final String FOLDER = "probe-files";
    private static final int VARIANTS = 4;

    private LibraryTruth() {}

    public static void main(String[] arguments) throws Exception {
        var model = new Model(Path.of(arguments[0]));
        Path folder = Path.of(arguments[1]);
        Files.write(folder.resolve("declarations.txt"), Declarations.faults(model));
        Files.writeString(folder.resolve("page.md"), Page.of(model));

        Map<String, String> probes = probes(model);
        probes.keySet().removeIf(name -> !name.matches(".*(" + arguments[3] + ").*"));
        compile(Files.writeString(folder.resolve("Probes.java"), ProbeSource.of(probes.values().stream().toList())));
        Files.write(folder.resolve("probes.txt"), probes.keySet());
        try (var truth = Files.newBufferedWriter(folder.resolve("truth.txt"))) {
            PrintStream errors = System.err;
            int probe = 0;
            for (String name : probes.keySet()) {
                String input = !name.startsWith("java.") && name.contains("Input") ? arguments[4] : "";
                for (int run = 0; run < Integer.parseInt(arguments[2]) * VARIANTS; run++) {
                    for (int detail = 0; detail < 3; detail++) truth.write(run(probe, run, detail, input) + "\t");
                    truth.newLine();
                }
                probe++;
            }
            System.setErr(errors);
        }
    }

    /** The body of each probe, by its name. */
    private static Map<String, String> probes(Model model) {
        Map<String, String> probes = new TreeMap<>();
        for (var type : model.classes) {
            if (model.real(type) == null || model.real(type).getSuperclass() == java.util.Random.class) continue;
            for (Model.Member member : model.members(type)) {
                boolean isAbstract =
                    member.real() instanceof Constructor && Modifier.isAbstract(member.owner().getModifiers());
                boolean isLeftOut = NOT_PROBED.contains("" + member) || ("" + member).matches(REDIRECTING);
                if (!isAbstract && !isLeftOut) probes.put("" + member, ProbeSource.body(member));
            }
        }
        for (Class<?> written : new Class<?>[] {Scenarios.class, Sequences.class}) {
            for (Method scenario : written.getDeclaredMethods()) {
                if (!Modifier.isPublic(scenario.getModifiers())) continue;
                String call = written.getName() + "." + scenario.getName() + "(v);\n";
                probes.put(scenario.getName(), "        v.isCalling = true;\n        " + call);
            }
        }
        return probes;
    }

    private static void compile(Path source) {
        var messages = new ByteArrayOutputStream();
        String[] options = {"-proc:none", "-nowarn", "-cp", "" + source.getParent(), "" + source};
        if (ToolProvider.getSystemJavaCompiler().run(null, messages, messages, options) != 0) {
            throw new IllegalStateException(messages.toString());
        }
    }

    /** What a run returned and what it printed, with a tab between them. */
    private static String run(int probe, int run, int detail, String input) throws IOException {
        emptyFolder();
        var printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, false, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8))));
        Locale.setDefault(Locale.ROOT);
        String shown = Values.run(probe, run / VARIANTS, run % VARIANTS, detail);
        return escaped(shown) + "\t" + escaped(printed.toString(StandardCharsets.UTF_8));
    }

    private static void emptyFolder() throws IOException {
        Path folder = Path.of("").toAbsolutePath();
        if (!folder.endsWith(FOLDER)) throw new IllegalStateException("start this in an empty folder named " + FOLDER);
        try (var paths = Files.walk(folder)) {
            for (Path path : paths.skip(1).sorted(Comparator.reverseOrder()).toList()) Files.delete(path);
        }
    }

    private static String escaped(String text) {
        var ascii = new StringBuilder();
        for (char c : text.toCharArray()) {
            if (c >= ' ' && c <= '~') {
                ascii.append(c);
            } else {
                ascii.append("\\u").append(Integer.toHexString(0x10000 + c).substring(1));
            }
        }
        return ascii.toString();
    }
}
