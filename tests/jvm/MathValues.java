import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Given a class, a file of pairs of doubles and the names of functions, writes each one's value on each pair. */
public final class MathValues {
    private MathValues() {}

    public static void main(String[] arguments) throws Exception {
        try (var out = new DataOutputStream(new BufferedOutputStream(System.out))) {
            for (String name : Arrays.copyOfRange(arguments, 2, arguments.length)) {
                Method function = Arrays.stream(Class.forName("java.lang." + arguments[0]).getMethods())
                    .filter(method -> method.getName().equals(name)).findAny().orElseThrow();
                byte[] pairs = Files.readAllBytes(Path.of(arguments[1]));
                for (var in = ByteBuffer.wrap(pairs); in.hasRemaining();) {
                    Object[] pair = {in.getDouble(), in.getDouble()};
                    out.writeDouble((Double) function.invoke(null, Arrays.copyOf(pair, function.getParameterCount())));
                }
            }
        }
    }
}
