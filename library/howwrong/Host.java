package howwrong;

/**
 * The intrinsics: what the executors do for the library. Callers check their arguments first.
 *
 * <p>The executors also know these things about the library:
 *
 * <ul>
 *   <li>A {@code String}'s only field is {@code char[] value}, which is exactly as long as the text and never changes.
 *   <li>The eight boxes and {@code Class} have just the fields {@code value} and {@code boolean shared}, in that order.
 *       Two shared objects of one class with equal values are {@code ==}, which models the caches without a table.
 *   <li>{@code Throwable}'s first fields are {@code boolean raisedByHost}, {@code int index}, {@code int length}
 *       and {@code String message}.
 *       An instruction that throws makes its exception without a constructor, sets {@code raisedByHost}, and gives a
 *       bad index, or a negative size, in {@code index}. Every other field is zero.
 *   <li>{@code Math}'s {@code abs}, {@code min}, {@code max}, {@code floor}, {@code ceil}, {@code rint}, {@code round},
 *       {@code sqrt} and transcendental functions are {@code native}, as are {@code doubleToLongBits},
 *       {@code longBitsToDouble}, {@code floatToIntBits} and {@code intBitsToFloat}.
 *   <li>String concatenation is one instruction, so {@code "" + x} is how the library prints any primitive.
 * </ul>
 */
public final class Host {
    private Host() {}

    /** Ends the run as unsupported. {@code what} is a noun phrase. Write {@code throw Host.unsupported(...)}. */
    public static native Error unsupported(String what);

    /**
     * Text that differs between JVMs, such as an identity hash. As a string's {@code value} it can be passed around,
     * concatenated and printed where output is not compared. Any look inside ends the run as unsupported.
     */
    public static native char[] unknownChars();

    /** Copies items between two arrays, which may be the same one. Nothing is checked. */
    public static native void copy(Object from, int fromIndex, Object to, int toIndex, int count);

    /** A new array of the same class, with {@code length} items from {@code start} on. Past the end they are zero. */
    public static native Object slice(Object array, int start, int length);

    /** Whether two arrays of one integer or boolean type have the same length and items. */
    public static native boolean sameItems(Object left, Object right);

    /** An array's length, or -1 for any other object. */
    public static native int length(Object array);

    /** A new array of {@code length} zeros, of the class that the items of {@code rows} have. */
    public static native Object newRow(Object[] rows, int length);

    /** A new object or array with the same class and contents. */
    public static native Object shallowCopy(Object object);

    /** A number for the object's class. It differs between runs, so only its equality may be seen. */
    public static native int classId(Object object);

    /** Whether the objects of one class are instances of another. */
    public static native boolean isSubclass(int classId, int of);

    /** As {@code Class.getName}. */
    public static native String className(int classId);

    /** As {@code Class.getSimpleName}. */
    public static native String simpleName(int classId);

    /** As {@code String.intern}. */
    public static native String intern(String text);

    /** Whether anything compares standard output. If not, printing need only have its side effects. */
    public static native boolean outputIsCompared();

    /** Whether the program has {@code ==} on references. If not, nothing tells equal boxes apart. */
    public static native boolean comparesReferences();

    /** Writes to standard output. */
    public static native void print(String text);

    /** All of standard input. It must not be changed. */
    public static native char[] input();

    /** Notes that the program has looked at all of standard input but for its last {@code left} characters. */
    public static native void noteRead(int left);

    /**
     * The run's files, for the library to change: each one's name and then its text, which is {@code null} for a folder.
     * The other entries have no name. It is {@code null} if the exercise neither gives files nor compares them.
     */
    public static native String[] folder();

    /** How many unseeded random numbers a run may draw. */
    public static native long mostDraws();

    /** How many equally likely values each of them has. */
    public static native long valuesOfADraw();

    /** One of them, from 0 up. */
    public static native int draw(int index);

    /** Notes what a draw came to, for a witness. */
    public static native void noteDrawnLong(long value);

    public static native void noteDrawnDouble(double value);

    public static native void noteDrawnBoolean(boolean value);

    /** The exercise's time, in milliseconds since 1970, or {@code Long.MIN_VALUE} if it has none. */
    public static native long clock();

    /** Leaves this input open, which widens the bounds of a count. Write {@code throw Host.unknown()}. */
    public static native Error unknown();

    /** Ends the program. Write {@code throw Host.exit()}. */
    public static native Error exit();

    /**
     * A finite, non-negative value with {@code places} digits after the point, rounded half up from its shortest
     * decimal form, as {@code %.2f} does.
     */
    public static native String fixed(double value, int places);

    /** As {@code Double.parseDouble}, on a decimal number that is known to be well formed, without a suffix. */
    public static native double parseDouble(String text);

    /** As {@code Float.parseFloat}, on a decimal number that is known to be well formed, without a suffix. */
    public static native float parseFloat(String text);
}
