package howwrong;

/**
 * Identity hashes, which differ between JVMs. Only a hash container may ask for one: it can find its keys with any
 * numbers that are distinct, as long as it never shows their order.
 */
public final class IdentityHash {
    private static int containersHashing;
    private static Object[] numbered;
    private static int count;

    private IdentityHash() {}

    /** What {@code Object.hashCode} returns. */
    public static int of(Object object) {
        if (containersHashing == 0) throw Host.unsupported("an identity hash code, which differs between runs");
        int index = 0;
        while (index < count && numbered[index] != object) index++;
        if (index == count) {
            if (count == 0) numbered = new Object[16];
            if (count == numbered.length) numbered = (Object[]) Host.slice(numbered, 0, 2 * count);
            numbered[count++] = object;
        }
        int scrambled = (index + 1) * 0x2545F491;
        return (scrambled ^ scrambled >>> 15) & Integer.MAX_VALUE;
    }

    /** A key's hash code, for a container that then asks {@link #mayAffect}. */
    public static int ofKey(Object key) {
        containersHashing++;
        try {
            return key.hashCode();
        } finally {
            containersHashing--;
        }
    }

    /** Whether the key's hash code may rest on an identity hash, perhaps one that the key stored earlier. */
    public static boolean mayAffect(Object key) { return count > 0 && !isPlainValue(key); }

    /** Whether this is a string or a box, whose hashing, equality and order are known to agree. */
    public static boolean isPlainValue(Object key) {
        return key instanceof Integer || key instanceof String || key instanceof Character || key instanceof Long
                || key instanceof Double || key instanceof Boolean || key instanceof Float || key instanceof Short
                || key instanceof Byte;
    }
}
