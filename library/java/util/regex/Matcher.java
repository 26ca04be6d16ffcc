package java.util.regex;

import howwrong.Delimiter;
import howwrong.Host;
import howwrong.Release;
import howwrong.Unicode;

public final class Matcher implements MatchResult {
    /** Up to this length, searching is arranged so that every position is known even when the text is not. */
    static final int SHORT = 48;

    char[] chars;
    /** The region: what a match may consume. */
    int from;
    int to;
    /** Where each group starts and ends, or -1. */
    final int[] spans;
    /** For each group that is being matched, where it started. */
    final int[] opened;
    /** For each loop, how many rounds it has started and where the last one did. */
    final int[] rounds;
    final int[] roundStarts;
    /** Where the body of the innermost lookaround or atomic group ended, or has to. */
    int innerEnd;
    boolean mustReachEnd;
    boolean seesOutside;
    boolean anchorsAtRegion = true;
    int end;

    private final Pattern pattern;
    private CharSequence source;
    private String text;
    private int start;
    private int appended;

    Matcher(Pattern pattern, CharSequence text) {
        this.pattern = pattern;
        spans = new int[2 * pattern.groupCount + 2];
        opened = new int[pattern.groupCount + 1];
        rounds = new int[pattern.loopCount];
        roundStarts = new int[pattern.loopCount];
        reset(text);
    }

    public Pattern pattern() {
        return pattern;
    }

    public Matcher reset(CharSequence input) {
        start = -1;
        source = input;
        text = input.toString();
        chars = text.value;
        for (char c : chars) {
            if (c >= 0xd800) Unicode.refuseSurrogate(c);
        }
        return reset();
    }

    public Matcher reset() {
        from = 0;
        to = chars.length;
        start = -1;
        end = 0;
        appended = 0;
        return this;
    }

    public Matcher region(int from, int to) {
        if (from < 0 | from > chars.length) throw new IndexOutOfBoundsException("start");
        if (to < 0 | to > chars.length) throw new IndexOutOfBoundsException("end");
        if (from > to) throw new IndexOutOfBoundsException("start > end");
        reset();
        this.from = from;
        this.to = to;
        return this;
    }

    public Matcher useTransparentBounds(boolean isOn) {
        seesOutside = isOn;
        return this;
    }

    public Matcher useAnchoringBounds(boolean isOn) {
        anchorsAtRegion = isOn;
        return this;
    }

    public boolean matches() {
        return search(from, from, true);
    }

    public boolean lookingAt() {
        return search(from, from, false);
    }

    public boolean find() {
        int next = Math.max(end == start ? end + 1 : end, from);
        if (next <= to) return search(next, to, false);
        forgetGroups();
        return false;
    }

    public boolean find(int next) {
        if (next < 0 | next > chars.length) throw new IndexOutOfBoundsException("Illegal start index");
        reset();
        return search(next, to, false);
    }

    private void forgetGroups() {
        for (int i = 0; i < spans.length; i++) spans[i] = -1;
    }

    private boolean search(int first, int last, boolean whole) {
        if (source != text && !text.contentEquals(source)) throw Host.unsupported("matching text that has changed");
        forgetGroups();
        mustReachEnd = whole;
        for (int at = chars.length <= SHORT ? 0 : first; at <= last; at++) {
            if (at >= first && pattern.first.match(this, at)) {
                start = at;
                spans[0] = at;
                spans[1] = end;
                return true;
            }
        }
        start = -1;
        return false;
    }

    @Override
    public int groupCount() {
        return pattern.groupCount;
    }

    @Override
    public int start() {
        if (start < 0) {
            throw new IllegalStateException(Release.number() == 17 ? "No match available" : "No match found");
        }
        return start;
    }

    @Override
    public int end() {
        start();
        return end;
    }

    @Override
    public int start(int group) {
        start();
        if (group < 0 | group > pattern.groupCount) throw new IndexOutOfBoundsException("No group " + group);
        if (group > 0 && pattern.capturesAreUnsure) throw Parser.unusual();
        return spans[2 * group];
    }

    @Override
    public int end(int group) {
        start(group);
        return spans[2 * group + 1];
    }

    @Override
    public String group() {
        return group(0);
    }

    @Override
    public String group(int group) {
        if (start < 0) throw new IllegalStateException("No match found");
        return start(group) < 0 ? null : text.substring(spans[2 * group], spans[2 * group + 1]);
    }

    public String group(String name) {
        if (name == null) throw new NullPointerException("Group name");
        if (start < 0) throw new IllegalStateException("No match found");
        for (int group = 1; group <= pattern.groupCount; group++) {
            if (name.equals(pattern.groupNames[group])) return group(group);
        }
        throw new IllegalArgumentException("No group with name <" + name + ">");
    }

    public static String quoteReplacement(String text) {
        return text.replace("\\", "\\\\").replace("$", "\\$");
    }

    public String replaceAll(String replacement) {
        reset();
        if (!find()) return text;
        StringBuilder result = new StringBuilder();
        do {
            appendReplacement(result, replacement);
        } while (find());
        return appendTail(result).toString();
    }

    public String replaceFirst(String replacement) {
        if (replacement == null) throw new NullPointerException("replacement");
        reset();
        if (!find()) return text;
        StringBuilder result = new StringBuilder();
        appendReplacement(result, replacement);
        return appendTail(result).toString();
    }

    public Matcher appendReplacement(StringBuilder result, String replacement) {
        start();
        if (appended > start) throw new IndexOutOfBoundsException(String.unknown());
        int before = result.length();
        result.append(String.part(chars, appended, start));
        try {
            expand(result, replacement);
        } catch (IllegalArgumentException malformed) {
            result.setLength(before);
            throw malformed;
        }
        appended = end;
        return this;
    }

    public Matcher appendReplacement(StringBuffer result, String replacement) {
        StringBuilder added = new StringBuilder();
        try {
            return appendReplacement(added, replacement);
        } finally {
            result.append(added);
        }
    }

    public StringBuilder appendTail(StringBuilder result) {
        return result.append(String.part(chars, appended, chars.length));
    }

    public StringBuffer appendTail(StringBuffer result) {
        return result.append(String.part(chars, appended, chars.length));
    }

    private void expand(StringBuilder result, String replacement) {
        char[] template = replacement.value;
        if (Delimiter.isPlain(replacement)) {
            result.append(replacement);
            return;
        }
        for (int i = 0; i < template.length; i++) {
            if (template[i] == '$') {
                i = appendGroup(result, replacement, i + 1);
            } else if (template[i] == '\\' && ++i == template.length) {
                throw new IllegalArgumentException("character to be escaped is missing");
            } else {
                result.append(template[i]);
            }
        }
    }

    /** Appends the group that is named from {@code at} on, and returns the last position of that reference. */
    private int appendGroup(StringBuilder result, String replacement, int at) {
        char[] template = replacement.value;
        if (at == template.length) {
            throw new IllegalArgumentException("Illegal group reference: group index is missing");
        }
        String found;
        if (template[at] == '{') {
            int close = replacement.indexOf('}', at);
            if (close < 0) throw new IllegalArgumentException(String.unknown());
            try {
                found = group(replacement.substring(at + 1, close));
            } catch (IllegalArgumentException noSuchGroup) {
                throw new IllegalArgumentException(String.unknown());
            }
            at = close;
        } else {
            if (!Parser.isDigit(template[at])) throw new IllegalArgumentException("Illegal group reference");
            int group = template[at] - '0';
            while (at + 1 < template.length && Parser.isDigit(template[at + 1])
                    && group * 10 + template[at + 1] - '0' <= pattern.groupCount) {
                group = group * 10 + template[++at] - '0';
            }
            found = group(group);
        }
        if (found != null) result.append(found);
        return at;
    }

    @Override
    public String toString() {
        return String.unknown();
    }
}
