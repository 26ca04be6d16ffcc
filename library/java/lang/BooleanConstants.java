package java.lang;

/** Kept apart so that {@code Boolean} has no initialiser to run on every input. The linker knows this name. */
interface BooleanConstants {
    Boolean TRUE = Boolean.valueOf(true);
    Boolean FALSE = Boolean.valueOf(false);
}
