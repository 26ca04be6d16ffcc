import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Given a file of pairs of doubles and the names of functions, writes each function's value on each pair. */
public final class StrictMathValues {
    private StrictMathValues() {}

    public static void main(String[] arguments) throws Exception {
        try (var out = new DataOutputStream(new BufferedOutputStream(System.out))) {
            for (String name : Arrays.copyOfRange(arguments, 1, arguments.length)) {
                Method function = Arrays.stream(StrictMath.class.getMethods())
                    .filter(method -> method.getName().equals(name)).findAny().orElseThrow();
                byte[] pairs = Files.readAllBytes(Path.of(arguments[0]));
                for (var in = ByteBuffer.wrap(pairs); in.hasRemaining();) {
                    Object[] pair = {in.getDouble(), in.getDouble()};
                    out.writeDouble((Double) function.invoke(null, Arrays.copyOf(pair, function.getParameterCount())));
                }
            }
        }
    }
}
