package howwrong;

/**
 * Identity hashes, which differ between JVMs. Only a hash container may ask for one: it can find its keys with any
 * numbers that are distinct, as long as it never shows their order.
 */
public final class IdentityHash {
    private static int containersHashing;
    private static Object[] numbered;
    private static int count;
    /** The key being hashed, and whether that has taken an identity hash. */
    private static Object latestKey;
    private static boolean latestKeyTookOne;
    /** Whether a key's own code has been given another object's identity hash, which it may have stored anywhere. */
    private static boolean mayBeStored;

    private IdentityHash() {}

    /** What {@code Object.hashCode} returns. */
    public static int of(Object object) {
        if (containersHashing == 0) throw Host.unsupported("an identity hash code, which differs between runs");
        latestKeyTookOne = true;
        mayBeStored |= object != latestKey && !(latestKey instanceof Record);
        int index = indexOf(object);
        if (index == count) {
            if (count == 0) numbered = new Object[16];
            if (count == numbered.length) numbered = (Object[]) Host.slice(numbered, 0, 2 * count);
            numbered[count++] = object;
        }
        int scrambled = (index + 1) * 0x2545F491;
        return (scrambled ^ scrambled >>> 15) & Integer.MAX_VALUE;
    }

    private static int indexOf(Object object) {
        int index = 0;
        while (index < count && numbered[index] != object) index++;
        return index;
    }

    /** A key's hash code, for a container that then asks {@link #mayAffect}. */
    public static int ofKey(Object key) {
        if (isPlainValue(key)) return key.hashCode();
        if (containersHashing++ == 0) {
            latestKey = key;
            latestKeyTookOne = false;
        }
        try {
            return key.hashCode();
        } finally {
            if (--containersHashing == 0) latestKey = null;
        }
    }

    /** Whether the hash code of the key that was just hashed may rest on an identity hash. */
    public static boolean mayAffect(Object key) {
        return count > 0 && !isPlainValue(key) && (latestKeyTookOne || mayBeStored || indexOf(key) < count);
    }

    /** Whether this is a string or a box, whose hashing, equality and order are known to agree. */
    public static boolean isPlainValue(Object key) {
        return key instanceof Integer || key instanceof String || key instanceof Character || key instanceof Long
                || key instanceof Double || key instanceof Boolean || key instanceof Float || key instanceof Short
                || key instanceof Byte;
    }
}
