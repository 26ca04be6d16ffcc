import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * What javac and the JVM make of many programs, which come on standard input with a NUL between them. It prints a line
 * for each: the first error, or else {@code ok}. Given numbers, it prints in place of {@code ok} the outcome of
 * {@code Program.f} on each, from fresh classes, with tabs between.
 */
public final class Javac {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final Map<String, ByteArrayOutputStream> CLASSES = new HashMap<>();
    private static final JavaFileManager FILES = new InMemory();
    private static final int BATCH = 200;

    /** Without these, an error in one program would hide those of the next. */
    private static final List<String> OPTIONS =
            List.of("--release", System.getProperty("release", "25"),
                    "-proc:none", "-nowarn", "-Xmaxerrs", "1000000", "-XDshould-stop.ifError=FLOW");

    private Javac() {}

    public static void main(String[] inputs) throws IOException, ReflectiveOperationException {
        List<Source> sources = new ArrayList<>();
        for (String text : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\0", -1)) {
            sources.add(new Source("p" + sources.size(), text));
        }
        for (int start = 0; start < sources.size(); start += BATCH) {
            List<Source> batch = sources.subList(start, Math.min(start + BATCH, sources.size()));
            compile(batch, JavacTask::parse);
            compile(batch, inputs.length == 0 ? JavacTask::analyze : JavacTask::generate);
        }
        for (Source source : sources) {
            StringJoiner outcomes = new StringJoiner("\t").setEmptyValue("ok");
            for (int i = 0; i < inputs.length && source.error == null; i++) {
                outcomes.add(run(source, Integer.parseInt(inputs[i])));
            }
            System.out.println(source.error == null ? outcomes : source.error);
        }
    }

    private static void compile(List<Source> batch, Stage stage) throws IOException {
        List<Source> sound = batch.stream().filter(source -> source.error == null).toList();
        if (sound.isEmpty()) return;
        DiagnosticListener<JavaFileObject> listener = diagnostic -> {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR && diagnostic.getSource() instanceof Source source
                    && source.error == null) {
                String message = diagnostic.getMessage(Locale.ROOT).lines().findFirst().orElse("");
                source.error = "error at line " + diagnostic.getLineNumber() + ": " + message;
            }
        };
        try {
            stage.run((JavacTask) COMPILER.getTask(Writer.nullWriter(), FILES, listener, OPTIONS, null, sound));
        } catch (IllegalStateException crash) {
            if (sound.size() > 1) {
                compile(sound.subList(0, sound.size() / 2), stage);
                compile(sound.subList(sound.size() / 2, sound.size()), stage);
            } else if (sound.get(0).error == null) {
                sound.get(0).error = "error: javac crashed";
            }
        }
    }

    private static String run(Source source, int input) throws ReflectiveOperationException {
        ClassLoader loader = new ClassLoader() {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (!CLASSES.containsKey(name)) throw new ClassNotFoundException(name);
                byte[] bytes = CLASSES.get(name).toByteArray();
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
        Method method = loader.loadClass(source.folder + ".Program").getDeclaredMethod("f", int.class);
        method.setAccessible(true);
        try {
            return "returns " + method.invoke(null, input);
        } catch (InvocationTargetException thrown) {
            return "throws " + thrown.getCause().getClass().getSimpleName();
        }
    }

    private interface Stage {
        void run(JavacTask task) throws IOException;
    }

    /** A program, in a package of its own and under whatever file name suits it. */
    private static final class Source extends SimpleJavaFileObject {
        final String folder;
        final String text;
        String error;

        Source(String folder, String text) {
            super(URI.create("source:///" + folder + "/Program.java"), Kind.SOURCE);
            this.folder = folder;
            this.text = "package " + folder + "; " + text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }
    }

    private static final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
        InMemory() {
            super(COMPILER.getStandardFileManager(null, null, null));
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("class:///" + name), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return CLASSES.computeIfAbsent(name, key -> new ByteArrayOutputStream());
                }
            };
        }
    }
}
