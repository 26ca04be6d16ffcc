import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.ToolProvider;
import com.sun.source.util.JavacTask;

/**
 * Writes the index of the declarations of the JDK that runs it, whose format src/java/jdk/mod.rs describes. Given the
 * indexes of the later releases, newest first, it writes only what differs from them. In src/java/jdk, with each JDK:
 *
 * <pre>
 * java --add-modules java.se ../../../tools/JdkIndex.java &gt; 25.txt
 * java ../../../tools/JdkIndex.java 25.txt &gt; 21.txt
 * java ../../../tools/JdkIndex.java 25.txt 21.txt &gt; 17.txt
 * </pre>
 */
public final class JdkIndex {
    private static final int VARARGS_OR_ENUM_CONSTANT = 0x100000;
    private static final int DEFAULT = 0x10000;
    private static final int SEALED = 0x20000;
    private static final JavacTask COMPILER =
            (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, null, null, null, null);

    /** What the type variables of hidden supertypes stand for, in the class being written. */
    private final Map<Type, String> bindings = new HashMap<>();
    private final Set<String> interfaces = new LinkedHashSet<>();
    private final List<String> fields = new ArrayList<>();
    private final Map<String, String> methods = new TreeMap<>();
    private String superclass = "";

    private JdkIndex() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Map<String, String> lines = new TreeMap<>();
        for (Module module : ModuleLayer.boot().modules()) {
            for (ModuleDescriptor.Exports exports : module.getDescriptor().exports()) {
                if (!exports.isQualified()) addPackage(module, exports.source(), lines);
            }
            if (args.length == 0) lines.put(module.getName() + "/", " m " + String.join(" ", imported(module)));
        }
        Map<String, String> later = new HashMap<>();
        for (String index : args) {
            for (String line : Files.readAllLines(Path.of(index))) {
                later.put(line.substring(0, line.indexOf(' ')), line.substring(line.indexOf(' ')));
            }
        }
        later.keySet().stream().filter(name -> !name.endsWith("/")).forEach(name -> lines.putIfAbsent(name, " -"));
        lines.entrySet().removeAll(later.entrySet());
        lines.forEach((name, line) -> System.out.print(name + line + "\n"));
    }

    /** The packages that a module exports, and those of the modules that it requires transitively. */
    private static Set<String> imported(Module module) {
        Set<String> packages = new TreeSet<>();
        for (ModuleDescriptor.Exports exports : module.getDescriptor().exports()) {
            if (!exports.isQualified()) packages.add(exports.source());
        }
        for (ModuleDescriptor.Requires requires : module.getDescriptor().requires()) {
            if (!requires.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE)) continue;
            ModuleLayer.boot().findModule(requires.name()).ifPresent(other -> packages.addAll(imported(other)));
        }
        return packages;
    }

    private static void addPackage(Module module, String name, Map<String, String> lines)
            throws IOException, ClassNotFoundException {
        boolean isBase = module.getName().equals("java.base");
        StringBuilder line = new StringBuilder(isBase ? " p" : " o");
        Path folder = FileSystems.getFileSystem(URI.create("jrt:/"))
                .getPath("modules", module.getName(), name.replace('.', '/'));
        try (Stream<Path> files = Files.list(folder)) {
            for (String file : files.map(path -> path.getFileName().toString()).sorted().toList()) {
                if (!file.endsWith(".class") || file.contains("-")) continue;
                String simpleName = file.substring(0, file.length() - ".class".length());
                Class<?> type = Class.forName(name + "." + simpleName, false, module.getClassLoader());
                if (!isVisible(type)) continue;
                if (isBase) lines.put(type.getName(), new JdkIndex().describe(type));
                else if (type.getEnclosingClass() == null) line.append(' ').append(simpleName);
            }
        }
        lines.put(name, line.toString());
    }

    private static boolean isVisible(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        return isVisible(type.getModifiers()) && type.getModule().isExported(type.getPackageName())
                && (outer == null || isVisible(outer));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static boolean isVisible(Member member) {
        return isVisible(member.getModifiers()) && !member.isSynthetic();
    }

    private String describe(Class<?> type) {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) addMethod(constructor, "<init>", void.class);
        addMembers(type);
        String kind = type.isAnnotation() ? "a" : type.isInterface() ? "i"
                : type.isEnum() ? "e" : type.isRecord() ? "r" : "c";
        int flags = type.getModifiers() & Modifier.classModifiers() | (type.isSealed() ? SEALED : 0);
        String header = String.join(" ", "", kind, Integer.toHexString(flags), parameters(type.getTypeParameters()),
                superclass, String.join(",", interfaces));
        return Stream.of(List.of(header), fields, methods.values()).flatMap(part -> part.stream())
                .collect(Collectors.joining("\t"));
    }

    private void addMembers(Class<?> type) {
        for (Field field : type.getDeclaredFields()) {
            if (!isVisible(field)) continue;
            int flags = field.getModifiers() & Modifier.fieldModifiers()
                    | (field.isEnumConstant() ? VARARGS_OR_ENUM_CONSTANT : 0);
            fields.add(String.join(" ", "f", field.getName(), Integer.toHexString(flags),
                    name(field.getGenericType()), constant(field)));
        }
        for (Method method : type.getDeclaredMethods()) {
            addMethod(method, method.getName(), method.getGenericReturnType());
        }
        Type extended = type.getGenericSuperclass();
        if (extended != null && !absorb(extended)) superclass = name(extended);
        for (Type parent : type.getGenericInterfaces()) {
            if (!absorb(parent)) interfaces.add(name(parent));
        }
    }

    /** Takes over what a hidden supertype declares, and says whether it was hidden. */
    private boolean absorb(Type parent) {
        Class<?> raw = (Class<?>) (parent instanceof ParameterizedType generic ? generic.getRawType() : parent);
        if (isVisible(raw)) return false;
        if (parent instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            for (int i = 0; i < arguments.length; i++) bindings.put(raw.getTypeParameters()[i], name(arguments[i]));
        }
        addMembers(raw);
        return true;
    }

    private void addMethod(Executable method, String name, Type result) {
        if (!isVisible(method)) return;
        int flags = method.getModifiers() & Modifier.methodModifiers() & ~(Modifier.SYNCHRONIZED | Modifier.NATIVE)
                | (method.isVarArgs() ? VARARGS_OR_ENUM_CONSTANT : 0)
                | (method instanceof Method plain && plain.isDefault() ? DEFAULT : 0);
        methods.putIfAbsent(name + Arrays.toString(method.getParameterTypes()),
                String.join(" ", "m", name, Integer.toHexString(flags), parameters(method.getTypeParameters()),
                        names(method.getGenericParameterTypes()), name(result),
                        names(method.getGenericExceptionTypes())));
    }

    /** Reflection cannot tell a constant from any other final field, but the compiler can. */
    private static String constant(Field field) {
        TypeElement owner = COMPILER.getElements().getTypeElement(field.getDeclaringClass().getCanonicalName());
        for (VariableElement element : ElementFilter.fieldsIn(owner.getEnclosedElements())) {
            Object value = element.getConstantValue();
            if (value == null || !element.getSimpleName().contentEquals(field.getName())) continue;
            if (value instanceof String text) {
                return "=" + text.chars().mapToObj(Integer::toString).collect(Collectors.joining(","));
            }
            return "=" + (value instanceof Character character ? (Object) (int) character : value);
        }
        return "";
    }

    private String parameters(TypeVariable<?>[] variables) {
        return join(variables, ";", variable -> variable.getName() + ":" + names(variable.getBounds()));
    }

    private String names(Type[] types) {
        return join(types, ",", this::name);
    }

    private static <T> String join(T[] items, String separator, Function<T, String> name) {
        return Arrays.stream(items).map(name).collect(Collectors.joining(separator));
    }

    private String name(Type type) {
        if (type instanceof TypeVariable<?> variable) return bindings.getOrDefault(variable, "'" + variable.getName());
        if (type instanceof GenericArrayType array) return "[" + name(array.getGenericComponentType());
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return name(generic.getRawType()) + (arguments.length == 0 ? "" : "<" + names(arguments) + ">");
        }
        if (type instanceof WildcardType wildcard) {
            if (wildcard.getLowerBounds().length > 0) return "-" + name(wildcard.getLowerBounds()[0]);
            return wildcard.getUpperBounds()[0] == Object.class ? "?" : "+" + name(wildcard.getUpperBounds()[0]);
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isArray()) return "[" + name(plain.getComponentType());
        return plain == Object.class || plain == String.class ? plain.getSimpleName() : plain.getName();
    }
}
