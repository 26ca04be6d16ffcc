import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.ToolProvider;

/** The library's source as javac sees it, beside the JDK's classes as reflection sees them. */
final class Model {
    /** A method or constructor of the JDK's class {@code owner}, with the code that the library runs for it. */
    record Member(Class<?> owner, Executable real, ExecutableElement model) {
        @Override
        public String toString() {
            return owner.getName() + "." + selector(real);
        }
    }

    /** The public classes in the JDK's packages, by name. */
    final List<TypeElement> classes = new ArrayList<>();
    final Types types;
    private final Elements elements;
    private final Trees trees;

    Model(Path library) throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, null);
        try (var paths = Files.walk(library)) {
            var sources = files.getJavaFileObjectsFromPaths(paths.filter(Files::isRegularFile).toList());
            var options = List.of("-proc:none", "--patch-module", "java.base=" + library);
            var task = (JavacTask) compiler.getTask(null, files, null, options, null, sources);
            var units = task.parse();
            elements = task.getElements();
            types = task.getTypes();
            trees = Trees.instance(task);
            for (var unit : units) {
                String file = Path.of(unit.getSourceFile().getName()).getFileName().toString();
                String name = unit.getPackageName() + "." + file.replace(".java", "");
                if (name.startsWith("java.")) add(elements.getTypeElement(name));
            }
        }
        classes.sort(Comparator.comparing(this::name));
    }

    private void add(TypeElement type) {
        if (!isPublic(type)) return;
        classes.add(type);
        ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::add);
    }

    static boolean isPublic(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC);
    }

    String name(TypeElement type) {
        return elements.getBinaryName(type).toString();
    }

    /** The JDK's class of the same name, or {@code null}. */
    Class<?> real(TypeElement type) {
        try {
            return Class.forName(name(type));
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    /** Whether the comment says that this is for the library's own use. */
    boolean isExtra(Element element) {
        String comment = elements.getDocComment(element);
        return comment != null && comment.strip().startsWith("Not in the JDK");
    }

    /** Whether the method does nothing but end the run as unsupported, or give what differs between JVMs. */
    boolean onlyRefuses(ExecutableElement method) {
        MethodTree tree = trees.getTree(method);
        if (tree == null || tree.getBody() == null || tree.getBody().getStatements().size() != 1) return false;
        String statement = tree.getBody().getStatements().get(0).toString();
        return statement.matches("(?s)(throw Host.unsupported|return String.unknown|return IdentityHash.of)\\(.*");
    }

    /** The type itself, its superclasses, and then its interfaces. */
    Set<TypeElement> ancestry(TypeElement type) {
        List<TypeElement> all = new ArrayList<>();
        for (var at = type; at != null; at = (TypeElement) types.asElement(at.getSuperclass())) all.add(at);
        for (int i = 0; i < all.size(); i++) {
            for (var face : all.get(i).getInterfaces()) all.add((TypeElement) types.asElement(face));
        }
        return new LinkedHashSet<>(all);
    }

    static String selector(Executable real) {
        String name = real instanceof java.lang.reflect.Method ? real.getName() : "<init>";
        var parameters = Arrays.stream(real.getParameterTypes()).map(Class::getCanonicalName);
        return name + parameters.collect(Collectors.joining(",", "(", ")"));
    }

    String selector(ExecutableElement method) {
        var parameters = method.getParameters().stream().map(each -> types.erasure(each.asType()).toString());
        return method.getSimpleName() + parameters.collect(Collectors.joining(",", "(", ")")).replace("...", "[]");
    }

    /** What the library has for a member of the JDK, declared or inherited, or {@code null}. */
    ExecutableElement find(TypeElement type, Executable real) {
        boolean isMethod = real instanceof java.lang.reflect.Method;
        for (TypeElement level : isMethod ? ancestry(type) : Set.of(type)) {
            for (Element member : level.getEnclosedElements()) {
                if (member instanceof ExecutableElement method
                        && method.getSimpleName().contentEquals(isMethod ? real.getName() : "<init>")
                        && isPublic(method) && selector(method).equals(selector(real))) {
                    return method;
                }
            }
        }
        return null;
    }

    /** The modelled members, less those that the JDK and the library both just inherit from a public class. */
    List<Member> members(TypeElement type) {
        Class<?> owner = real(type);
        List<Executable> reals = new ArrayList<>(List.of(owner.getMethods()));
        reals.addAll(List.of(owner.getConstructors()));
        reals.sort(Comparator.comparing((Executable real) -> selector(real)).thenComparing(Executable::isSynthetic)
            .thenComparing(Executable::toString));
        List<Member> members = new ArrayList<>();
        String previous = "";
        for (Executable real : reals) {
            ExecutableElement model = selector(real).equals(previous) ? null : find(type, real);
            previous = selector(real);
            if (model == null || onlyRefuses(model)) continue;
            Element home = model.getEnclosingElement();
            boolean isDeclared = real.getDeclaringClass() == owner && !real.isSynthetic();
            if (isDeclared || home == type || !isPublic(home)) members.add(new Member(owner, real, model));
        }
        return members;
    }
}
