import java.lang.reflect.Method;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Writes the book's list of supported classes and members. */
final class Page {
    private Page() {}

    static String of(Model model) {
        var page = new StringBuilder("""
            # Supported Java

            <!-- Generated from library/. To renew it: UPDATE_BOOK=1 cargo test --lib library_page -->

            The language is Java 25, or [an older release](jdk.md#releases) if the exercise says so. Threads, the network
            and reflection are `unsupported` where a run reaches them.

            These are the classes of the JDK that are modelled.
            A class also has the members of the supertypes that are listed here. A name marked \\* has overloads that
            are not modelled, and `new` stands for the constructors. A run that reaches anything else is `unsupported`.
            [The model of the JDK](jdk.md) gives the limits within these methods.
            """);
        Set<String> packages = new TreeSet<>();
        for (TypeElement type : model.classes) packages.add(packageOf(model, type));
        for (String name : packages) {
            page.append("\n## ").append(name).append("\n\n| class | members |\n| --- | --- |\n");
            for (TypeElement type : model.classes) {
                if (!packageOf(model, type).equals(name) || model.real(type) == null && !isConsole(type)) continue;
                String shortName = type.toString().substring(name.length() + 1);
                page.append("| `").append(shortName).append("` | ").append(members(model, type)).append(" |\n");
            }
        }
        return page.toString();
    }

    private static boolean isConsole(TypeElement type) {
        return type.toString().equals("java.lang.IO");
    }

    private static String packageOf(Model model, TypeElement type) {
        return model.name(type).substring(0, model.name(type).lastIndexOf('.'));
    }

    private static String members(Model model, TypeElement type) {
        Set<String> names = new TreeSet<>();
        if (isConsole(type)) {
            for (var method : ElementFilter.methodsIn(type.getEnclosedElements())) {
                if (Model.isPublic(method)) names.add("`" + method.getSimpleName() + "`");
            }
            return String.join(" ", names);
        }
        for (TypeElement level : model.ancestry(type)) {
            if (level != type && Model.isPublic(level)) continue;
            for (var field : ElementFilter.fieldsIn(level.getEnclosedElements())) {
                if (Model.isPublic(field) && !model.isExtra(field)) names.add("`" + field + "`");
            }
        }
        for (Model.Member member : model.members(type)) {
            boolean isMethod = member.real() instanceof Method;
            boolean isWhole = true;
            for (var other : isMethod ? member.owner().getMethods() : member.owner().getConstructors()) {
                isWhole &= !other.getName().equals(member.real().getName()) || model.find(type, other) != null;
            }
            names.add("`" + (isMethod ? member.real().getName() : "new") + (isWhole ? "`" : "`\\*"));
        }
        return String.join(" ", names);
    }
}
