import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** Finds where the library declares something otherwise than the JDK does. */
final class Declarations {
    private final Model model;
    private final List<String> faults = new ArrayList<>();

    private Declarations(Model model) {
        this.model = model;
    }

    static List<String> faults(Model model) throws ReflectiveOperationException {
        var check = new Declarations(model);
        for (TypeElement type : model.classes) {
            Class<?> real = model.real(type);
            if (real != null) {
                check.supertypes(type, real);
                check.members(type, real);
                check.objectMethods(type, real);
            } else if (!model.isExtra(type)) {
                check.faults.add(type + " is not in the JDK");
            }
        }
        return check.faults;
    }

    /** {@code instanceof} and {@code catch} must agree for every pair of modelled classes. */
    private void supertypes(TypeElement type, Class<?> real) {
        if (real.isInterface() != type.getKind().isInterface()) faults.add(type + " is of another kind in the JDK");
        Set<TypeElement> ancestry = model.ancestry(type);
        for (TypeElement other : model.classes) {
            Class<?> realOther = model.real(other);
            if (realOther == null || realOther == Object.class) continue;
            if (realOther.isAssignableFrom(real) != ancestry.contains(other)) {
                faults.add(type + (ancestry.contains(other) ? " must not be a " : " must be a ") + other);
            }
        }
    }

    private void members(TypeElement type, Class<?> real) throws ReflectiveOperationException {
        for (Element member : type.getEnclosedElements()) {
            if (!Model.isPublic(member) || model.isExtra(member)) continue;
            if (member instanceof ExecutableElement method && !hasMethod(real, method)) {
                faults.add(type + "." + method + " has another signature in the JDK, or none");
            } else if (member instanceof VariableElement field && !hasField(real, field)) {
                faults.add(type + "." + field + " has another type or value in the JDK, or none");
            }
        }
    }

    private boolean hasMethod(Class<?> real, ExecutableElement method) {
        boolean isStatic = method.getModifiers().contains(javax.lang.model.element.Modifier.STATIC);
        String selector = model.selector(method);
        return Stream.of(real.getMethods(), real.getDeclaredConstructors(), real.getDeclaredMethods())
            .flatMap(Stream::<Executable>of)
            .filter(each -> Model.selector(each).equals(selector) && Modifier.isStatic(each.getModifiers()) == isStatic)
            .anyMatch(each -> !(each instanceof Method found) || returnsAlike(found, method));
    }

    private boolean returnsAlike(Method real, ExecutableElement method) {
        return real.getReturnType().getCanonicalName().equals(model.types.erasure(method.getReturnType()).toString());
    }

    private boolean hasField(Class<?> real, VariableElement field) throws ReflectiveOperationException {
        for (Field each : real.getFields()) {
            if (!field.getSimpleName().contentEquals(each.getName())) continue;
            return each.getType().getCanonicalName().equals(model.types.erasure(field.asType()).toString())
                && (field.getConstantValue() == null || field.getConstantValue().equals(each.get(null)));
        }
        return false;
    }

    /**
     * A method that is left out is unsupported, unless {@code Object} has one to inherit. Its {@code toString} is safe to
     * inherit, since any look at that text is unsupported too.
     */
    private void objectMethods(TypeElement type, Class<?> real) {
        if (real.isInterface()) return;
        for (Method method : real.getMethods()) {
            ExecutableElement ours = model.find(type, method);
            boolean oursIsObjects = ours != null && ours.getEnclosingElement().toString().equals("java.lang.Object");
            if (oursIsObjects && method.getDeclaringClass() != Object.class && !method.getName().equals("toString")) {
                faults.add(type + " must override " + method.getName());
            }
        }
    }
}
