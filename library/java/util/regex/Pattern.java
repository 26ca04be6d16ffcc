package java.util.regex;

import howwrong.Host;
import java.io.Serializable;
import java.util.function.Predicate;

public final class Pattern implements Serializable {
    public static final int CASE_INSENSITIVE = 2;
    public static final int MULTILINE = 8;
    public static final int DOTALL = 32;

    final Node first;
    final int groupCount;
    /** Each group's name, or {@code null}. */
    final String[] groupNames;
    final boolean capturesAreUnsure;
    final int loopCount;
    private final String regex;

    private Pattern(String regex, int flags) {
        if ((flags & ~(CASE_INSENSITIVE | MULTILINE | DOTALL)) != 0) throw Host.unsupported("this flag of Pattern");
        Parser parser = new Parser(regex.value, flags);
        this.regex = regex;
        first = parser.parse();
        groupCount = parser.groupCount;
        groupNames = parser.groupNames;
        capturesAreUnsure = parser.capturesAreUnsure;
        loopCount = parser.loopCount;
    }

    public static Pattern compile(String regex) {
        return new Pattern(regex, 0);
    }

    public static Pattern compile(String regex, int flags) {
        return new Pattern(regex, flags);
    }

    public static boolean matches(String regex, CharSequence text) {
        return compile(regex).matcher(text).matches();
    }

    public static String quote(String text) {
        return "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E";
    }

    public Matcher matcher(CharSequence text) {
        return new Matcher(this, text);
    }

    public String pattern() {
        return regex;
    }

    @Override
    public String toString() {
        return regex;
    }

    public Predicate<String> asPredicate() {
        return text -> matcher(text).find();
    }

    public Predicate<String> asMatchPredicate() {
        return text -> matcher(text).matches();
    }

    public String[] split(CharSequence input) {
        return split(input, 0);
    }

    public String[] split(CharSequence input, int limit) {
        Matcher matcher = matcher(input);
        String text = input.toString();
        String[] pieces = new String[text.length() + 2];
        int count = 0;
        int start = 0;
        while ((limit <= 0 || count < limit - 1) && matcher.find()) {
            // An empty match at the very start cuts nothing off.
            if (matcher.end() == 0) continue;
            pieces[count++] = text.substring(start, matcher.start());
            start = matcher.end();
        }
        if (count == 0) return new String[] {text};
        pieces[count++] = text.substring(start);
        while (limit == 0 && count > 0 && pieces[count - 1].isEmpty()) count--;
        return (String[]) Host.slice(pieces, 0, count);
    }
}
