package java.util.regex;

import howwrong.Classes;
import howwrong.Host;
import howwrong.Unicode;

/** Turns a regular expression into nodes. What is neither plainly valid nor plainly malformed is unsupported. */
final class Parser {
    private static final int END = -1;

    int groupCount;
    String[] groupNames = new String[1];
    int loopCount;
    /** Whether what a group captures rests on how the JDK happens to backtrack. */
    boolean capturesAreUnsure;

    private final char[] chars;
    private int at;
    private int flags;
    private boolean refersBack;
    /** How many repeated groups and atomic groups there are so far. */
    private int complexParts;
    private int depth;
    private boolean hasChoices;
    /** Whether a lookaround captures. It leaves its captures behind when what follows it fails. */
    private boolean looksAndCaptures;

    Parser(char[] regex, int flags) {
        chars = withoutQuotes(regex);
        this.flags = flags;
    }

    static Error unusual() {
        return Host.unsupported("a regular expression of this form");
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    /** Spells out each character between {@code \Q} and {@code \E} as an escape of its own. */
    private static char[] withoutQuotes(char[] regex) {
        boolean hasQuotes = false;
        for (char c : regex) {
            if (c >= 0xd800) Unicode.refuseSurrogate(c);
            hasQuotes |= c == 'Q';
        }
        if (!hasQuotes) return regex;
        StringBuilder result = new StringBuilder();
        boolean isQuoted = false;
        for (int i = 0; i < regex.length; i++) {
            boolean isEscape = regex[i] == '\\' && i + 1 < regex.length;
            if (isEscape && regex[i + 1] == (isQuoted ? 'E' : 'Q')) {
                isQuoted = !isQuoted;
                i++;
            } else if (isQuoted) {
                result.append(regex[i] >= 128 ? "" + regex[i]
                    : "\\x" + Integer.toHexString(256 + regex[i]).substring(1));
            } else {
                result.append(regex[i]);
                if (isEscape) result.append(regex[++i]);
            }
        }
        return result.toString().value;
    }

    Node parse() {
        Enclosure whole = new Enclosure();
        alternatives(whole);
        if (at < chars.length) throw new PatternSyntaxException();
        capturesAreUnsure |= looksAndCaptures && hasChoices;
        if (refersBack && capturesAreUnsure) throw unusual();
        whole.next = new Node.Accept();
        return whole;
    }

    private int peek(int ahead) {
        return at + ahead < chars.length ? chars[at + ahead] : END;
    }

    private boolean take(char c) {
        if (at == chars.length || chars[at] != c) return false;
        at++;
        return true;
    }

    private char next() {
        if (at == chars.length) throw new PatternSyntaxException();
        return chars[at++];
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private void alternatives(Enclosure enclosure) {
        do {
            Node first = null;
            Node last = null;
            while (at < chars.length && chars[at] != '|' && chars[at] != ')') {
                int groupsBefore = groupCount;
                Node node = atom();
                if (node == null) continue;
                node = quantified(node, groupCount - groupsBefore);
                if (last == null) {
                    first = node;
                } else {
                    last.next = node;
                }
                last = node;
            }
            enclosure.add(first, last);
            hasChoices |= peek(0) == '|';
        } while (take('|'));
    }

    /** Returns {@code null} for a group that only sets flags. */
    private Node atom() {
        int length = Classes.areRunning() ? lengthOfLiteral() : 0;
        if (length > 0) {
            at += length;
            return new Node.Literal((char[]) Host.slice(chars, at - length, length), has(Pattern.CASE_INSENSITIVE));
        }
        char c = chars[at++];
        return switch (c) {
            case '(' -> group();
            case '[' -> new Node.One(brackets());
            case '\\' -> escape();
            case '.' -> new Node.One(has(Pattern.DOTALL) ? new CharSet('\0', '\uffff') : lineEnds().not());
            case '^' -> new Node.Anchor(has(Pattern.MULTILINE) ? '^' : 'A');
            case '$' -> new Node.Anchor(has(Pattern.MULTILINE) ? '$' : 'Z');
            case '*', '+', '?' -> throw new PatternSyntaxException();
            case '{' -> {
                if (isDigit(peek(0))) throw unusual();
                throw new PatternSyntaxException();
            }
            default -> new Node.One(range(c, c));
        };
    }

    /** How many characters from here on stand for themselves, and have no quantifier. */
    private int lengthOfLiteral() {
        int length = 0;
        while (at + length < chars.length && !isSpecial(chars[at + length])) length++;
        return length > 0 && isQuantifier(peek(length)) ? length - 1 : length;
    }

    private static boolean isSpecial(char c) {
        return isQuantifier(c) | c == '(' | c == ')' | c == '[' | c == '\\' | c == '.' | c == '^' | c == '$' | c == '|';
    }

    private static boolean isQuantifier(int c) {
        return c == '*' | c == '+' | c == '?' | c == '{';
    }

    private static CharSet lineEnds() {
        return CharSet.of("\n\n\r\r\205\205\u2028\u2029");
    }

    private CharSet range(char first, char last) {
        CharSet set = new CharSet(first, last);
        return has(Pattern.CASE_INSENSITIVE) ? set.ignoringCase() : set;
    }

    private Node quantified(Node node, int groupsInside) {
        int c = peek(0);
        if (!isQuantifier(c)) return node;
        at++;
        int min = c == '+' ? 1 : 0;
        int max = c == '?' ? 1 : Node.MANY;
        if (c == '{') {
            min = number();
            max = !take(',') ? min : peek(0) == '}' ? Node.MANY : number();
            if (!take('}') || max < min) throw new PatternSyntaxException();
        }
        boolean isGreedy = !take('?');
        boolean isPossessive = isGreedy && take('+');
        boolean isOne = node instanceof Node.One;
        if (!isOne) {
            complexParts++;
            int ownGroups = node instanceof Enclosure.Group ? 1 : 0;
            boolean isPlain = !isPossessive && (c == '?' || groupsInside == ownGroups && node.shortest > 0);
            capturesAreUnsure |= groupsInside > 0 && (!isPlain || node instanceof Enclosure.Lookaround);
            if (isPossessive) throw unusual();
        }
        Node repeated = isOne && isGreedy
            ? new Node.Run(((Node.One) node).set, min, max)
            : new Enclosure.Loop(node, loopCount++, min, max, isGreedy);
        if (!isPossessive) return repeated;
        Enclosure atomic = new Enclosure.Atomic();
        atomic.add(repeated, repeated);
        return atomic;
    }

    private int number() {
        if (!isDigit(peek(0))) throw new PatternSyntaxException();
        int number = 0;
        while (isDigit(peek(0))) {
            number = number * 10 + (next() - '0');
            if (number > 1 << 24) throw unusual();
        }
        return number;
    }

    private Node group() {
        int outerFlags = flags;
        Enclosure group = take('?') ? specialGroup() : capturingGroup(null);
        if (group == null) return null;
        int groupsBefore = groupCount;
        int complexBefore = complexParts;
        boolean isBehind = chars[at - 1] != '(' && chars[at - 2] == '<';
        boolean isPositive = chars[at - 1] == '=';
        depth++;
        alternatives(group);
        depth--;
        if (!take(')')) throw new PatternSyntaxException();
        flags = outerFlags;
        if (group instanceof Enclosure.Lookaround) {
            if (isBehind && complexParts > complexBefore) throw unusual();
            ((Enclosure.Lookaround) group).seal();
        } else if (group instanceof Enclosure.Atomic) {
            complexParts++;
        } else {
            return group;
        }
        if (groupCount > groupsBefore) {
            // What every match has just captured cannot have been left behind.
            looksAndCaptures = true;
            capturesAreUnsure |= !isPositive || depth > 0 || complexParts > complexBefore;
        }
        return group;
    }

    private Enclosure capturingGroup(String name) {
        groupNames = (String[]) Host.slice(groupNames, 0, ++groupCount + 1);
        groupNames[groupCount] = name;
        return new Enclosure.Group(groupCount);
    }

    private Enclosure specialGroup() {
        if (take('>')) return new Enclosure.Atomic();
        boolean isBehind = take('<');
        if (take('=')) return new Enclosure.Lookaround(isBehind, true);
        if (take('!')) return new Enclosure.Lookaround(isBehind, false);
        if (isBehind) return capturingGroup(groupName());
        boolean turnsOn = true;
        for (char c = next(); c != ':'; c = next()) {
            if (c == ')') return null;
            int flag =
                c == 'i' ? Pattern.CASE_INSENSITIVE : c == 'm' ? Pattern.MULTILINE : c == 's' ? Pattern.DOTALL : 0;
            if (flag != 0) {
                flags = turnsOn ? flags | flag : flags & ~flag;
            } else if (c == '-' && turnsOn) {
                turnsOn = false;
            } else if ("ducxU".indexOf(c) >= 0) {
                throw unusual();
            } else {
                throw new PatternSyntaxException();
            }
        }
        return new Enclosure();
    }

    private String groupName() {
        String name = "";
        for (char c = next(); c != '>' || name.isEmpty(); c = next()) {
            if (c >= 128 || !Character.isLetter(c) && (name.isEmpty() || !isDigit(c))) {
                throw new PatternSyntaxException();
            }
            name += c;
        }
        for (String earlier : groupNames) {
            if (name.equals(earlier)) throw new PatternSyntaxException();
        }
        return name;
    }

    private Node escape() {
        int c = peek(0);
        if (c == 'A' || c == 'z' || c == 'Z' || c == 'B' || c == 'b' && peek(1) != '{') return new Node.Anchor(next());
        if (c >= '1' && c <= '9') {
            if (c - '0' > groupCount || groupCount > 9) throw unusual();
            refersBack = true;
            return new Node.BackReference(next() - '0', has(Pattern.CASE_INSENSITIVE));
        }
        if (c == 'R') return lineBreak();
        CharSet set = escapedSet();
        if (set != null) return new Node.One(set);
        char single = escapedChar();
        return new Node.One(range(single, single));
    }

    private Node lineBreak() {
        at++;
        if (peek(0) != END && peek(0) != '|') throw unusual();
        Enclosure either = new Enclosure();
        Node carriageReturn = new Node.One(new CharSet('\r', '\r'));
        carriageReturn.next = new Node.One(new CharSet('\n', '\n'));
        either.add(carriageReturn, carriageReturn.next);
        Node single = new Node.One(lineEnds().or(new CharSet('\13', '\f')));
        either.add(single, single);
        complexParts++;
        return either;
    }

    /** After a backslash, reads an escape that stands for many characters, if that is what follows. */
    private CharSet escapedSet() {
        int c = peek(0);
        CharSet set;
        switch (c) {
            case 'd', 'D' -> set = CharSet.of("09");
            case 's', 'S' -> set = CharSet.of("  \t\r");
            case 'w', 'W' -> set = CharSet.of("azAZ09__");
            case 'p', 'P' -> set = property();
            default -> {
                return null;
            }
        }
        at++;
        return c < 'a' ? set.not() : set;
    }

    /** Leaves the last character of the escape unread. */
    private CharSet property() {
        if (has(Pattern.CASE_INSENSITIVE) || peek(1) == END) throw unusual();
        at++;
        if (!take('{')) return CharSet.named("" + chars[at]);
        int start = at;
        while (peek(0) != '}') next();
        return CharSet.named(String.part(chars, start, at));
    }

    private char escapedChar() {
        char c = next();
        int control = "tnrfae".indexOf(c);
        if (control >= 0) return "\t\n\r\f\7\33".charAt(control);
        if (c == 'x' && peek(0) != '{' || c == 'u') return hexadecimal(c == 'x' ? 2 : 4);
        if (c >= 128 || !Character.isLetterOrDigit(c)) return c;
        if ("CEFIJKLMOTUYgijlmoqy".indexOf(c) >= 0) throw new PatternSyntaxException();
        throw unusual();
    }

    private char hexadecimal(int digits) {
        int value = 0;
        for (int i = 0; i < digits; i++) {
            char c = next();
            if (c >= 128 || Character.digit(c, 16) < 0) throw new PatternSyntaxException();
            value = value * 16 + Character.digit(c, 16);
        }
        Unicode.refuseSurrogate((char) value);
        return (char) value;
    }

    /** Reads a class from after its opening bracket. Of intersections it takes only the form {@code [...&&[...]]}. */
    private CharSet brackets() {
        boolean isNegated = take('^');
        CharSet set = member();
        while (!take(']')) {
            if (peek(0) == '&' && peek(1) == '&') {
                at += 2;
                if (!take('[')) throw unusual();
                set = set.and(brackets());
                if (peek(0) != ']') throw unusual();
            } else {
                set = set.or(member());
            }
        }
        return isNegated ? set.not() : set;
    }

    private CharSet member() {
        char first = next();
        if (first == '[') return brackets();
        if (first == '&' && peek(0) == '&') throw unusual();
        if (first == '\\') {
            CharSet set = escapedSet();
            if (set != null) return set;
            first = escapedChar();
        }
        if (peek(0) != '-' || peek(1) == ']' || peek(1) == '[') return range(first, first);
        at++;
        char last = next();
        if (last == '\\') last = escapedChar();
        if (last < first) throw new PatternSyntaxException();
        return range(first, last);
    }
}
