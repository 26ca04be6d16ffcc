import java.io.*;
import java.nio.charset.*;
import java.text.*;
import java.util.*;
import java.util.regex.*;

/** Characters, strings, formats, regular expressions, and the objects that read and write them. */
public class Texts extends Numbers {
    private Object[] formatArguments = {};
    private String lastString = "";

    Texts(long seed, int variant) {
        super(seed, variant);
    }

    private char character() {
        return (char) (oneIn(2) ? pick(128) : oneIn(2) ? pick(256) : oneIn(2) ? pick(0x600) : pick(0x10000));
    }

    public char anyChar() {
        return (char) either(character(), character());
    }

    public Character anyCharBox() {
        return anyChar();
    }

    public char target() {
        return letter();
    }

    public int codePoint() {
        return oneIn(8) ? anyInt() : oneIn(2) ? letter() : anyChar();
    }

    private char letter() {
        String alphabet = oneIn(25) ? "\t\n\r\0\34\205\240\262\265\337\351\311\377\u0131\u0416\u2003" : "aaabbcAB  1,.";
        return alphabet.charAt(pick(alphabet.length()));
    }

    public char[] anyChars() {
        char[] chars = new char[oneIn(2) ? pick(3) : pick(10)];
        for (int i = 0; i < chars.length; i++) chars[i] = oneIn(3) ? (char) either(letter(), letter()) : letter();
        return chars;
    }

    public String anyString() {
        if (oneIn(10)) return oneIn(2) ? lastString : new String(lastString.toUpperCase(Locale.ROOT));
        if (oneIn(20)) return oneOf("````true`TRUE`a\r\nb\n\nc`\ud83d\ude00a`  a  b  ");
        String text = new String(anyChars());
        if (oneIn(4) && !text.isEmpty()) text = text.substring(0, text.length() - (varies() ? 1 : 0));
        lastString = text;
        return text;
    }

    public String numeral() {
        if (oneIn(2)) return oneIn(2) ? "" + anyLong() : "" + anyDouble();
        String text = "";
        for (int i = pick(3); i >= 0; i--) {
            text += oneOf("-``+``0``1``7``12``.``.5``e``E-2``f``d`` ``,``,000``1,234``NaN`Infinity`127"
                + "`128`32768`ff`0x`\u0663`2147483647`2147483648`9223372036854775808");
        }
        return text;
    }

    public StringBuilder anyStringBuilder() {
        return new StringBuilder(anyString()).append(oneIn(8) ? "a".repeat(30) : "");
    }

    public StringBuffer anyStringBuffer() {
        return new StringBuffer(anyString());
    }

    public CharSequence anyCharSequence() {
        return oneIn(4) ? anyStringBuilder() : anyString();
    }

    public CharSequence[] anyCharSequences() {
        CharSequence[] items = new CharSequence[pick(4)];
        for (int i = 0; i < items.length; i++) items[i] = oneIn(9) ? null : anyCharSequence();
        return items;
    }

    public Iterable<?> items() {
        return Arrays.asList(anyCharSequences());
    }

    public String charset() {
        return "UTF-8";
    }

    public Charset anyCharset() {
        return StandardCharsets.UTF_8;
    }

    public DecimalFormatSymbols anyDecimalFormatSymbols() {
        return new DecimalFormatSymbols(anyLocale());
    }

    public char separator() {
        return '.';
    }

    public Locale anyLocale() {
        return oneIn(2) ? Locale.US : oneIn(2) ? Locale.ROOT : Locale.ENGLISH;
    }

    public String language() {
        return "en";
    }

    public String country() {
        return "US";
    }

    /** A format, whose {@link #arguments} mostly suit it. */
    public String format() {
        formatArguments = new Object[pick(3)];
        String format = oneIn(2) ? "" : oneOf("a``b: `%n`%%`%5%`%-n");
        for (int i = 0; i < formatArguments.length; i++) {
            String conversion = oneIn(2) ? "" + "dsf".charAt(pick(3)) : "" + "dsfcbxoegSCBXEGhiD".charAt(pick(18));
            boolean isReal = "fegEG".contains(conversion);
            format += "%" + (oneIn(12) ? oneOf("1$`2$`3$`<") : "");
            while (oneIn(3)) format += "--00,,+ (#".charAt(pick(10));
            format += (oneIn(2) ? "" : "" + (1 + pick(12))) + (oneIn(isReal ? 2 : 12) ? "." + pick(5) : "");
            format += conversion + (oneIn(2) ? "" : " ");
            if (oneIn(12)) {
                formatArguments[i] = oneIn(3) ? null : anyNumber();
            } else if (isReal) {
                formatArguments[i] = oneIn(6) ? anyBigDecimal() : oneIn(6) ? (Object) anyFloat() : (Object) anyDouble();
            } else if ("dxoX".contains(conversion)) {
                formatArguments[i] = oneIn(4) ? anyNumber() : (Object) anyInt();
            } else {
                formatArguments[i] = "cC".contains(conversion) ? (Object) letter() : anyString();
            }
        }
        return format + (oneIn(12) ? oneOf("%``%.``%d`% `%.f`%!") : "");
    }

    public Object[] arguments() {
        return formatArguments;
    }

    public String pattern() {
        if (oneIn(2)) return oneOf("0.00`#.##`#,##0.00`$#,###.##`0.0%`#`000`#.00`.##`0.#`0.###`#,##0.00;(#)`0.0 'x'");
        String pattern = oneOf("``$``a ");
        for (int i = pick(6); i >= 0; i--) pattern += "##00.,".charAt(pick(6));
        return pattern + oneOf("``%`` b");
    }

    public DecimalFormat anyDecimalFormat() {
        DecimalFormat format = new DecimalFormat(pattern());
        if (oneIn(3)) format.setRoundingMode(anyRoundingMode());
        return format;
    }

    public NumberFormat anyNumberFormat() {
        return oneIn(3) ? NumberFormat.getInstance() : anyDecimalFormat();
    }

    public Format anyFormat() {
        return anyNumberFormat();
    }

    public String regex() {
        if (oneIn(12)) return regexPart(0) + oneOf("(``)``[``]``*``+``?``{``}``\\``|``^``$``{1,`(?`[b-a]`\\y`[^");
        return oneIn(3) ? characterClass() + (oneIn(2) ? "+" : "") : regexPart(2);
    }

    private String characterClass() {
        if (!oneIn(3)) {
            return oneOf("a``a``b`` ``,``.``\\.`\\s`\\S`\\d`\\w`\\W`\\p{L}`\\p{Punct}`\\P{Alpha}`\\Q.\\E`\\x61");
        }
        String members = oneIn(3) ? "[^" : "[";
        for (int i = pick(3); i >= 0; i--) {
            members += oneOf("a``b`` ``,``.``-``]``^``&``a-c`A-Z`0-9`\\s`\\W`[bc]`&&[^a]`\351");
        }
        return members + "]";
    }

    private String regexPart(int depth) {
        String regex = oneIn(15) ? oneOf("(?i)`(?m)`(?s)") : "";
        for (int i = pick(4); i > 0; i--) {
            String inner = "";
            if (depth > 0 && oneIn(12)) regex += oneOf("(?<=(.))`(?=(..))`(?=(a+))") + oneOf("`(?!\\1)`\\1`?");
            if (depth > 0 && oneIn(3)) {
                inner = regexPart(depth - 1);
                regex += oneOf("(`(`(`(`(`(`(`(?:`(?=`(?!`(?<=`(?<!`(?>`(?<n>`(?i:") + inner + ")";
            } else {
                regex += oneIn(6) ? oneOf("^``$``\\b`\\B`\\1`\\A`\\z`\\Z") : characterClass();
            }
            // Repeating without limit what has a choice in it would take exponential time.
            boolean isAmbiguous =
                inner.contains("*") || inner.contains("+") || inner.contains("?") || inner.contains("|")
                || inner.contains(",");
            String quantifier = oneOf(isAmbiguous ? "?`{2}`{0,2}" : "*`*`+`+`?`?`{2}`{1,2}`{2,}");
            if (oneIn(3)) regex += quantifier + (oneIn(4) ? "?" : oneIn(8) ? "+" : "");
            if (oneIn(8)) regex += "|";
        }
        return regex;
    }

    public String replacement() {
        return oneIn(2) ? oneOf("`x`yy") : oneOf("$0`<$1>`$2$1`$12`${n}`\\$`$`\\`$x");
    }

    public String name() {
        return oneIn(4) ? "m" : "n";
    }

    public int flags() {
        return pick(2) * Pattern.CASE_INSENSITIVE | pick(2) * Pattern.MULTILINE | pick(2) * Pattern.DOTALL;
    }

    public Pattern anyPattern() {
        return Pattern.compile(oneIn(8) ? "(?<n>[ab])(.)?" : regex());
    }

    public Matcher anyMatcher() {
        Matcher matcher = anyPattern().matcher(anyString() + anyString());
        for (int i = pick(3); i > 0; i--) matcher.find();
        return matcher;
    }

    public MatchResult anyMatchResult() {
        return anyMatcher();
    }

    String input() {
        String text = oneIn(4) ? " " : "";
        for (int i = pick(4); i > 0; i--) {
            text += (oneIn(2) ? numeral() : oneIn(2) ? anyString() : oneIn(4) ? "True" : "" + small())
                + oneOf(" ` `\n`\r\n`, `\t");
        }
        return oneIn(2) ? text : text + small();
    }

    public Scanner anyScanner() {
        Scanner scanner = oneIn(12) ? new Scanner(System.in) : new Scanner(input());
        if (oneIn(6)) scanner.useDelimiter(regex());
        if (oneIn(4) && scanner.hasNext()) scanner.next();
        if (oneIn(25)) scanner.close();
        return scanner;
    }

    public StringTokenizer anyStringTokenizer() {
        StringTokenizer tokens =
            oneIn(2) ? new StringTokenizer(input()) : new StringTokenizer(anyString(), ", a", oneIn(2));
        if (oneIn(2) && tokens.hasMoreTokens()) tokens.nextToken();
        return tokens;
    }

    public StringJoiner anyStringJoiner() {
        StringJoiner joiner =
            oneIn(2) ? new StringJoiner(",") : new StringJoiner(anyString(), anyString(), anyString());
        while (oneIn(2)) joiner.add(anyString());
        return oneIn(4) ? joiner.setEmptyValue("none") : joiner;
    }

    public InputStream anyInputStream() {
        return System.in;
    }

    public BufferedInputStream anyBufferedInputStream() {
        return new BufferedInputStream(System.in);
    }

    public InputStreamReader anyInputStreamReader() {
        return new InputStreamReader(System.in);
    }

    public StringReader anyStringReader() {
        return new StringReader(input());
    }

    public BufferedReader anyBufferedReader() throws IOException {
        BufferedReader reader = new BufferedReader(oneIn(3) ? anyInputStreamReader() : anyStringReader());
        while (oneIn(3)) reader.readLine();
        if (oneIn(12)) reader.close();
        return reader;
    }

    public Reader anyReader() throws IOException {
        return oneIn(3) ? anyInputStreamReader() : oneIn(2) ? anyStringReader() : anyBufferedReader();
    }

    public Readable anyReadable() throws IOException {
        return anyReader();
    }

    public PrintStream anyPrintStream() {
        if (oneIn(15)) System.out.close();
        return oneIn(8) ? System.err : System.out;
    }

    public OutputStream anyOutputStream() {
        return anyPrintStream();
    }

    public FilterOutputStream anyFilterOutputStream() {
        return anyPrintStream();
    }

    public BufferedOutputStream anyBufferedOutputStream() {
        return new BufferedOutputStream(System.out);
    }

    public StringWriter anyStringWriter() {
        return new StringWriter();
    }

    public OutputStreamWriter anyOutputStreamWriter() throws IOException {
        return used(new OutputStreamWriter(oneIn(4) ? anyBufferedOutputStream() : System.out));
    }

    public BufferedWriter anyBufferedWriter() throws IOException {
        return used(new BufferedWriter(anyOutputStreamWriter()));
    }

    public PrintWriter anyPrintWriter() throws IOException {
        return used(oneIn(2) ? new PrintWriter(System.out, oneIn(2)) : new PrintWriter(anyBufferedWriter(), oneIn(2)));
    }

    <W extends Writer> W used(W writer) throws IOException {
        if (oneIn(2)) writer.write(oneIn(12) ? "x".repeat(8190 + pick(4) + 8192 * pick(2)) : "held");
        for (int i = oneIn(10) ? 4 : 0; i > 0; i--) writer.write("é€x".repeat(40 + pick(30)));
        if (oneIn(15)) writer.close();
        return writer;
    }

    public Writer anyWriter() throws IOException {
        return oneIn(2) ? anyPrintWriter() : oneIn(2) ? anyBufferedWriter() : anyStringWriter();
    }

    public Appendable anyAppendable() throws IOException {
        return oneIn(2) ? anyStringBuilder() : oneIn(2) ? anyWriter() : anyPrintStream();
    }

    public Flushable anyFlushable() throws IOException {
        return anyWriter();
    }

    public Closeable anyCloseable() throws IOException {
        return oneIn(2) ? anyWriter() : anyReader();
    }

    public AutoCloseable anyAutoCloseable() throws IOException {
        return anyCloseable();
    }
}
