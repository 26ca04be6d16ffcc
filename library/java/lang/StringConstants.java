package java.lang;

import java.util.Comparator;

/** Kept apart so that {@code String} has no initialiser to run on every input. The linker knows this name. */
interface StringConstants {
    Comparator<String> CASE_INSENSITIVE_ORDER = (left, right) -> left.compareToIgnoreCase(right);
}
