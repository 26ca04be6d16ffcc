package java.util.regex;

import howwrong.Classes;
import howwrong.Host;

/** One step of a backtracking match. A node matches itself and then all that follows it. */
abstract class Node {
    /** As a length or a count: no limit. */
    static final int MANY = 1 << 30;

    Node next;
    /** The fewest and most characters that this node alone consumes. */
    int shortest;
    int longest;

    abstract boolean match(Matcher matcher, int at);

    static int times(int length, int count) {
        return (int) Math.min((long) length * count, MANY);
    }

    static boolean endsLine(char c) {
        return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
    }

    /** The end of the whole pattern. */
    static final class Accept extends Node {
        @Override
        boolean match(Matcher matcher, int at) {
            if (matcher.mustReachEnd && at != matcher.to) return false;
            matcher.end = at;
            return true;
        }
    }

    static final class One extends Node {
        final CharSet set;

        One(CharSet set) {
            this.set = set;
            shortest = 1;
            longest = 1;
        }

        @Override
        boolean match(Matcher matcher, int at) {
            return at < matcher.to && set.has(matcher.chars[at]) && next.match(matcher, at + 1);
        }
    }

    /** Characters that stand for themselves. Only a run on a class of inputs has these, to ask one question for all. */
    static final class Literal extends Node {
        private final char[] word;
        private final boolean ignoresCase;

        Literal(char[] word, boolean ignoresCase) {
            this.ignoresCase = ignoresCase;
            this.word = folded(word);
            shortest = word.length;
            longest = word.length;
        }

        @Override
        boolean match(Matcher matcher, int at) {
            if (at + word.length > matcher.to) return false;
            char[] here = folded((char[]) Host.slice(matcher.chars, at, word.length));
            return Host.sameItems(here, word) && next.match(matcher, at + word.length);
        }

        private char[] folded(char[] text) {
            for (int i = 0; ignoresCase && i < text.length; i++) text[i] = Classes.inCase(true, text[i]);
            return text;
        }
    }

    /** A greedy repetition of one character. */
    static final class Run extends Node {
        private final CharSet set;

        Run(CharSet set, int min, int max) {
            this.set = set;
            shortest = min;
            longest = max;
        }

        @Override
        boolean match(Matcher matcher, int at) {
            char[] chars = matcher.chars;
            int limit = Math.min(matcher.to, at + longest);
            int end = at;
            while (end < limit && set.has(chars[end])) end++;
            if (end - at < shortest) return false;
            for (int stop = chars.length <= Matcher.SHORT ? limit : end; stop >= at + shortest; stop--) {
                if (stop <= end && next.match(matcher, stop)) return true;
            }
            return false;
        }
    }

    /** A test of the position, named by its escape letter, or by {@code ^} or {@code $} when they work on each line. */
    static final class Anchor extends Node {
        private final char kind;

        Anchor(char kind) {
            this.kind = kind;
        }

        @Override
        boolean match(Matcher matcher, int at) {
            return holds(matcher, at) && next.match(matcher, at);
        }

        private boolean holds(Matcher matcher, int at) {
            if (kind == 'b' || kind == 'B') return (isWord(matcher, at - 1) != isWord(matcher, at)) == (kind == 'b');
            char[] chars = matcher.chars;
            int start = matcher.anchorsAtRegion ? matcher.from : 0;
            int end = matcher.anchorsAtRegion ? matcher.to : chars.length;
            if (kind == 'A') return at == start;
            if (kind == 'z') return at == end;
            if (at >= end) return kind != '^';
            if (kind == '^' && at <= start) return true;
            if (at > 0 && chars[at - 1] == '\r' && chars[at] == '\n') return false;
            if (kind == '^') return endsLine(chars[at - 1]);
            if (kind == '$' || at == end - 1) return endsLine(chars[at]);
            return at == end - 2 && chars[at] == '\r' && chars[at + 1] == '\n';
        }

        private static boolean isWord(Matcher matcher, int at) {
            if (matcher.seesOutside ? at < 0 || at >= matcher.chars.length : at < matcher.from || at >= matcher.to) {
                return false;
            }
            char c = matcher.chars[at];
            if (c >= 0x300 && !Character.isLetter(c)) throw Host.unsupported("a word boundary beside this character");
            return c == '_' | Character.isLetterOrDigit(c);
        }
    }

    static final class BackReference extends Node {
        private final int group;
        private final boolean ignoresCase;

        BackReference(int group, boolean ignoresCase) {
            this.group = group;
            this.ignoresCase = ignoresCase;
            longest = MANY;
        }

        @Override
        boolean match(Matcher matcher, int at) {
            int start = matcher.spans[2 * group];
            int length = matcher.spans[2 * group + 1] - start;
            if (start < 0 || at + length > matcher.to) return false;
            for (int i = 0; i < length; i++) {
                if (folded(matcher.chars[start + i]) != folded(matcher.chars[at + i])) return false;
            }
            return next.match(matcher, at + length);
        }

        private char folded(char c) {
            return ignoresCase && c < 128 ? Character.toLowerCase(c) : c;
        }
    }
}
