import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a probe for each member: a method that draws a receiver and arguments from {@code Values}, makes the call, and
 * shows what came of it. A parameter takes the method of {@code Values} that has its name and type, or else the one
 * whose name starts with "any".
 */
final class ProbeSource {
    private static final int PER_CLASS = 200;
    /** Parameters that would exhaust memory if they were large. */
    private static final Set<String> SIZES = Set.of("count", "length", "capacity", "size");

    private ProbeSource() {}

    static String of(List<String> bodies) {
        var source = new StringBuilder("import java.util.*;\nimport java.util.stream.*;\n\nfinal class Probes {\n");
        source.append("    static void run(int probe, Values v) throws Throwable {\n        switch (probe / "
            + PER_CLASS + ") {\n");
        for (int part = 0; part * PER_CLASS < bodies.size(); part++) {
            source.append("            case %d -> Probes%d.run(probe, v);\n".formatted(part, part));
        }
        source.append("        }\n    }\n}\n");
        for (int first = 0; first < bodies.size(); first += PER_CLASS) {
            int end = Math.min(first + PER_CLASS, bodies.size());
            source.append("\nfinal class Probes" + first / PER_CLASS + " {\n");
            source.append("    static void run(int probe, Values v) throws Throwable {\n        switch (probe) {\n");
            for (int i = first; i < end; i++) source.append("            case %d -> probe%d(v);\n".formatted(i, i));
            source.append("        }\n    }\n");
            for (int i = first; i < end; i++) {
                source.append("\n    static void probe" + i + "(Values v) throws Throwable {\n" + bodies.get(i)
                    + "    }\n");
            }
            source.append("}\n");
        }
        return source.toString();
    }

    static String body(Model.Member member) {
        Executable real = member.real();
        String owner = member.owner().getCanonicalName();
        List<String> lines = new ArrayList<>();
        String target = real instanceof Constructor ? "new " + owner : owner + "." + real.getName();
        if (real instanceof Method && !Modifier.isStatic(real.getModifiers())) {
            lines.add(owner + " receiver = " + value(member.owner(), member.owner(), "receiver", member) + ";");
            lines.add("v.watch(receiver);");
            target = "receiver." + real.getName();
        }
        for (int i = 0; i < real.getParameterCount(); i++) {
            Class<?> type = real.getParameterTypes()[i];
            String name = member.model().getParameters().get(i).toString();
            String value = value(type, real.getGenericParameterTypes()[i], name, member);
            lines.add(type.getCanonicalName() + " a" + i + " = " + (type.isPrimitive() ? "" : "v.omits() ? null : ")
                + value + ";");
            if (!type.isPrimitive()) lines.add("v.watch(a" + i + ");");
        }
        String call = target + names(real.getParameterCount());
        boolean isVoid = real instanceof Method method && method.getReturnType() == void.class;
        if (target.matches("java.util.(Set|Map)\\..*|.*toUnmodifiable(Set|Map)")) lines.add("v.hasUnordered = true;");
        lines.add("v.isCalling = true;");
        lines.add(isVoid ? call + ";" : "v.result(" + call + ");");
        return lines.stream().map(line -> "        " + line + "\n").collect(Collectors.joining());
    }

    private static String names(int count) {
        return IntStream.range(0, count).mapToObj(i -> "a" + i).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String value(Class<?> type, Type generic, String name, Model.Member member) {
        String home = member.owner().getPackageName();
        boolean isNumeric = home.equals("java.lang") && !CharSequence.class.isAssignableFrom(member.owner())
            && member.owner() != System.class && member.owner() != Thread.class
            || name.equals("value") && home.equals("java.io");
        if (type == Class.class && member.owner().getName().contains(".Enum")) return "Containers.Colour.class";
        if (member.owner() == java.util.EnumSet.class && type == Enum.class) return "v.colour()";
        if (member.owner() == java.util.EnumSet.class && type == java.util.Collection.class) return "v.colours()";
        if (member.real().getName().equals("getProperty")) return "\"line.separator\"";
        if (type == String.class && name.equals("charset")) return "\"UTF-8\"";
        if (name.equals("receiver") && type.isEnum()) return type.getCanonicalName() + ".values()[v.pick("
            + type.getEnumConstants().length + ")]";
        if (name.equals("size") && home.equals("java.io")) return "v.small() * 8192";
        if (name.equals("name") && member.owner().isEnum()) return "v.anyEnum().name()";
        if (home.equals("java.time") && Set.of("year", "day", "dayOfYear").contains(name) && type.isPrimitive()) {
            return "v." + name + "()";
        }
        if (home.equals("java.time") && type == long.class) return "v.amount()";
        if (type == int.class && !isNumeric && !name.equals("radix") && !name.equals("flags")) {
            boolean isIndex = CharSequence.class.isAssignableFrom(member.owner()) || member.owner() == System.class;
            if (!isIndex || SIZES.contains(name)) return "v.small()";
            return name.equals("wanted") || name.equals("codePoint") ? "v.codePoint()" : "v.index()";
        }
        if (type == long.class && !isNumeric && !home.equals("java.math") && !home.equals("java.text")) {
            return "v.small()";
        }
        if (type == Object.class && name.equals("receiver")) return "v.withObjectsMethods()";
        if (type == Object.class && member.real().getName().equals("arraycopy")) return "v.array()";
        if (type == Object.class && member.real().getName().equals("equals")) return "v.alike()";
        if (type == String.class && Number.class.isAssignableFrom(member.owner())) return "v.numeral()";
        for (String prefix : List.of(name, "any")) {
            for (Method method : Values.class.getMethods()) {
                boolean isNamed =
                    prefix.equals("any") ? method.getName().startsWith(prefix) : method.getName().equals(prefix);
                if (isNamed && method.getReturnType() == type && method.getParameterCount() == 0) {
                    return "v." + method.getName() + "()";
                }
            }
        }
        if (type.isAnnotationPresent(FunctionalInterface.class)) return lambda(type, generic);
        if (Throwable.class.isAssignableFrom(type)) return constructed(type, member);
        throw new IllegalStateException("Values has no " + type.getSimpleName() + ", which " + member + " needs");
    }

    private static String constructed(Class<?> type, Model.Member member) {
        Constructor<?> simplest = Arrays.stream(type.getConstructors())
            .min(java.util.Comparator.comparingInt(Constructor<?>::getParameterCount)).orElse(null);
        if (simplest == null || Modifier.isAbstract(type.getModifiers())) return "(" + type.getName() + ") null";
        return Arrays.stream(simplest.getParameterTypes()).map(each -> value(each, each, "", member))
            .collect(Collectors.joining(", ", "new " + type.getName() + "(", ")"));
    }

    /** A function that notes each call, and answers with something of the kind that its declaration asks for. */
    private static String lambda(Class<?> type, Type generic) {
        Method method =
            Arrays.stream(type.getMethods()).filter(each -> Modifier.isAbstract(each.getModifiers())).findAny().get();
        String parameters = names(method.getParameterCount()).replace('a', 'p');
        String call = "v.called(new Object[] {" + parameters.substring(1, parameters.length() - 1) + "})";
        Class<?> returns = method.getReturnType();
        String body =
            returns == boolean.class ? call + " % 2 == 0" : returns != Object.class ? call : answer(generic, call);
        return "(" + type.getName() + ") " + parameters + " -> " + body;
    }

    private static String answer(Type function, String call) {
        String wanted = "";
        if (function instanceof ParameterizedType parameterized) {
            Type last = parameterized.getActualTypeArguments()[parameterized.getActualTypeArguments().length - 1];
            if (last instanceof java.lang.reflect.WildcardType wildcard) last = wildcard.getUpperBounds()[0];
            wanted = (last instanceof TypeVariable<?> variable ? variable.getBounds()[0] : last).getTypeName();
        }
        if (wanted.endsWith("[]")) return "new Object[" + call + " * 0 + p0]";
        String kind = wanted.replaceAll("<.*", "").replaceAll(".*\\.", "");
        return switch (kind) {
            case "Stream", "IntStream", "LongStream", "DoubleStream" -> kind + ".of(" + call + ", 7)";
            case "Optional" -> "Optional.ofNullable(v.item(" + call + "))";
            case "Collection" -> "new LinkedList(List.of(" + call + "))";
            case "Map" -> call + " % 2 == 0 ? new TreeMap() : new LinkedHashMap()";
            case "Throwable" -> "new IllegalStateException(\"\" + " + call + ")";
            case "String" -> "\"\" + " + call;
            default -> "v.item(" + call + ")";
        };
    }
}
