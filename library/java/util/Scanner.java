package java.util;

import howwrong.Classes;
import howwrong.Host;
import howwrong.Numerals;
import howwrong.ScannedNumbers;
import howwrong.TextSource;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** It takes all of its source when it first needs some, as the JDK's buffers do, so a second scanner finds none. */
public final class Scanner implements Iterator<String>, Closeable {
    private final Closeable source;
    /** The stream that the text first came from, if any. */
    private TextSource origin;
    /** {@code null} before the first read, and once closed. */
    private char[] chars;
    private int position;
    /** Whether {@code chars} has a cell for each number, as {@link Classes#pack} makes it. */
    private boolean isPacked;
    private boolean isClosed;
    /** {@code null} for whitespace. */
    private Pattern delimiter;
    /** Where the token that was last looked for starts and ends. */
    private int start;
    private int end;

    public Scanner(InputStream source) {
        if (source == null) throw new NullPointerException();
        this.source = source instanceof TextSource ? source : new InputStreamReader(source);
    }

    public Scanner(InputStream source, String charset) {
        this(charset == null ? System.in : Objects.requireNonNull(source, "source"));
        TextSource.requireUtf8(Objects.requireNonNull(charset, "charsetName"));
    }

    public Scanner(InputStream source, Charset charset) {
        this(Objects.requireNonNull(source, "source"));
        if (charset == null) throw new NullPointerException("charset");
    }

    public Scanner(Readable source) {
        if (source == null) throw new NullPointerException("source");
        if (!(source instanceof Reader)) throw Host.unsupported("a Scanner on a program's own Readable");
        this.source = (Reader) source;
    }

    public Scanner(File file) throws FileNotFoundException {
        this(new FileInputStream(file));
    }

    public Scanner(File file, String charset) throws FileNotFoundException {
        this(new FileInputStream(file), charset);
    }

    public Scanner(File file, Charset charset) throws IOException {
        this(new FileInputStream(file), charset);
    }

    public Scanner(Path path) throws IOException {
        this(Files.newInputStream(path));
    }

    public Scanner(Path path, String charset) throws IOException {
        this(path, utf8(charset));
    }

    public Scanner(Path path, Charset charset) throws IOException {
        this(Files.newInputStream(path), charset);
    }

    public Scanner(String text) {
        source = null;
        chars = text.value;
        if (Classes.areRunning()) pack();
    }

    private static Charset utf8(String name) {
        TextSource.requireUtf8(Objects.requireNonNull(name, "charsetName"));
        return Charset.defaultCharset();
    }

    /** The program has looked at the text before {@code at}. */
    private void noteRead(int at) {
        if (origin != null) origin.noteRead(Math.max(chars.length - at, 0));
    }

    private char[] load() {
        if (isClosed) throw new IllegalStateException("Scanner closed");
        try {
            chars = source instanceof TextSource ? ((TextSource) source).takeRest(this) : ((Reader) source).takeRest();
            origin = source instanceof TextSource ? (TextSource) source : ((Reader) source).origin;
        } catch (IOException closed) {
            chars = new char[0];
        }
        if (Classes.areRunning()) pack();
        return chars;
    }

    private void pack() {
        isPacked = delimiter == null && Classes.hasNumbers(chars);
        if (isPacked) chars = Classes.pack(chars);
    }

    /** A regular expression needs the digits. */
    private Pattern compile(String regex) {
        Pattern pattern = Pattern.compile(regex);
        if (Classes.areRunning() && !isClosed) {
            if (chars == null) load();
            unpack();
        }
        return pattern;
    }

    private void unpack() {
        if (!isPacked || isClosed) return;
        position = String.packedPart(chars, 0, position).length();
        chars = Classes.unpack(chars);
        isPacked = false;
    }

    @Override
    public void close() {
        if (isClosed) return;
        isClosed = true;
        chars = null;
        try {
            if (source != null) source.close();
        } catch (IOException ignored) {
            // A scanner keeps its source's failures to itself.
        }
    }

    public Scanner useDelimiter(String regex) {
        return useDelimiter(Pattern.compile(regex));
    }

    public Scanner useDelimiter(Pattern pattern) {
        if (pattern == null) throw Host.unsupported("a Scanner with a null delimiter");
        unpack();
        delimiter = pattern;
        return this;
    }

    public Scanner useLocale(Locale locale) {
        locale.getLanguage();
        return this;
    }

    public Scanner reset() {
        delimiter = null;
        return this;
    }

    /** Sets {@code start} and {@code end}, and says whether there is a token. */
    private boolean findToken() {
        char[] text = chars;
        if (text == null) text = load();
        if (delimiter != null) return findDelimitedToken(text.length);
        int at = position;
        while (at < text.length && Character.isWhitespace(text[at])) at++;
        start = at;
        for (; at < text.length; at++) {
            char c = text[at];
            if ((c <= ' ' || c >= 128) && Character.isWhitespace(c)) break;
        }
        end = at;
        noteRead(at);
        return start < at;
    }

    private boolean findDelimitedToken(int length) {
        Matcher matcher = matcher(delimiter, position, length);
        start = matcher.lookingAt() ? matcher.end() : position;
        noteRead(start);
        if (start == length) return false;
        boolean found = matcher.region(start, length).find();
        if (found && matcher.end() == start) found = matcher.find();
        end = found ? matcher.start() : length;
        noteRead(end);
        return true;
    }

    private Matcher matcher(Pattern pattern, int from, int to) {
        if (isPacked) throw Host.unsupported("a pattern on numbers that are not spelt out");
        return pattern.matcher(new String(chars)).useTransparentBounds(true).useAnchoringBounds(false).region(from, to);
    }

    /** Moves to the next token, and returns it without moving past. */
    private String reachToken() {
        boolean found = findToken();
        position = start;
        if (!found) throw new NoSuchElementException();
        return start == end ? new String() : String.packedPart(chars, start, end);
    }

    private String peekToken() {
        return findToken() ? String.packedPart(chars, start, end) : "";
    }

    @Override
    public boolean hasNext() {
        return findToken();
    }

    @Override
    public String next() {
        String token = reachToken();
        position = end;
        return token;
    }

    @Override
    public void remove() {
        throw new UnsupportedOperationException();
    }

    public boolean hasNext(String regex) {
        Pattern pattern = compile(regex);
        return findToken() && matcher(pattern, start, end).matches();
    }

    public String next(String regex) {
        Pattern pattern = compile(regex);
        String token = reachToken();
        if (!matcher(pattern, start, end).matches()) throw new InputMismatchException();
        position = end;
        return token;
    }

    public boolean hasNextInt() {
        return hasNextInteger(Integer.MAX_VALUE);
    }

    /** Reads the everyday case in one pass: ASCII spaces, a sign, and up to nine digits. */
    public int nextInt() {
        char[] text = chars;
        if (text == null) text = load();
        int length = text.length;
        int at = position;
        while (at < length && (text[at] == ' ' || text[at] == '\n')) at++;
        boolean isNegative = at < length && text[at] == '-';
        if (isNegative) at++;
        int first = at;
        int size = 0;
        char c = ' ';
        for (; at < length; at++) {
            c = text[at];
            if (c < '0' || c > '9') break;
            size = size * 10 + (c - '0');
        }
        if (delimiter != null || at == first || at - first > 9 || at < length && c != ' ' && c != '\n') {
            return (int) nextInteger(Integer.MAX_VALUE);
        }
        position = at;
        noteRead(at);
        return isNegative ? -size : size;
    }

    public boolean hasNextLong() {
        return hasNextInteger(Long.MAX_VALUE);
    }

    public long nextLong() {
        return nextInteger(Long.MAX_VALUE);
    }

    public boolean hasNextShort() {
        return hasNextInteger(Short.MAX_VALUE);
    }

    public short nextShort() {
        return (short) nextInteger(Short.MAX_VALUE);
    }

    public boolean hasNextByte() {
        return hasNextInteger(Byte.MAX_VALUE);
    }

    public byte nextByte() {
        return (byte) nextInteger(Byte.MAX_VALUE);
    }

    private boolean hasNextInteger(long max) {
        String digits = ScannedNumbers.integer(peekToken());
        if (digits == null) return false;
        if (!Classes.areRunning() && digits.value.length <= 9 && max >= Integer.MAX_VALUE) return true;
        try {
            ScannedNumbers.parse(digits, max);
            return true;
        } catch (InputMismatchException tooLarge) {
            return false;
        }
    }

    private long nextInteger(long max) {
        long value = ScannedNumbers.parse(matched(ScannedNumbers.integer(reachToken())), max);
        position = end;
        return value;
    }

    private static String matched(String token) {
        if (token == null) throw new InputMismatchException();
        return token;
    }

    public boolean hasNextBigInteger() {
        return ScannedNumbers.integer(peekToken()) != null;
    }

    public BigInteger nextBigInteger() {
        String digits = matched(ScannedNumbers.integer(reachToken()));
        position = end;
        return new BigInteger(digits);
    }

    public boolean hasNextDouble() {
        return ScannedNumbers.floating(peekToken()) != null;
    }

    public double nextDouble() {
        String digits = nextFloating();
        if (Classes.areRunning()) return Double.parseDouble(digits);
        return digits.value[digits.value.length - 1] <= '9' ? Host.parseDouble(digits) : Double.parseDouble(digits);
    }

    public boolean hasNextFloat() {
        return hasNextDouble();
    }

    public float nextFloat() {
        String digits = nextFloating();
        if (Classes.areRunning()) return Float.parseFloat(digits);
        return digits.value[digits.value.length - 1] <= '9' ? Host.parseFloat(digits) : Float.parseFloat(digits);
    }

    public BigDecimal nextBigDecimal() {
        String digits = ScannedNumbers.floating(reachToken());
        if (digits == null || !Numerals.isDecimal(digits)) throw new InputMismatchException();
        if (digits.contains("e") || digits.contains("E")) {
            throw Host.unsupported("scanning a BigDecimal with an exponent");
        }
        position = end;
        return new BigDecimal(digits);
    }

    private String nextFloating() {
        String digits = matched(ScannedNumbers.floating(reachToken()));
        position = end;
        return digits;
    }

    private static boolean isBoolean(String token) {
        for (char c : token.value) {
            if (c >= 128) return false;
        }
        return token.equalsIgnoreCase("true") || token.equalsIgnoreCase("false");
    }

    public boolean hasNextBoolean() {
        return isBoolean(peekToken());
    }

    public boolean nextBoolean() {
        String token = reachToken();
        if (!isBoolean(token)) throw new InputMismatchException();
        position = end;
        return token.length() == 4;
    }

    public boolean hasNextLine() {
        int length = (chars == null ? load() : chars).length;
        noteRead(position + 1);
        return position < length;
    }

    private int endOfLine() {
        char[] text = chars;
        int at = position;
        for (; at < text.length; at++) {
            char c = text[at];
            if (c <= '\r' ? c == '\n' || c == '\r' : c >= 0x85 && (c == 0x85 || c == 0x2028 || c == 0x2029)) break;
        }
        return at;
    }

    public String nextLine() {
        if (!hasNextLine()) throw new NoSuchElementException("No line found");
        char[] text = chars;
        int at = endOfLine();
        String line = String.packedPart(text, position, at);
        position =
            at + 1 < text.length && text[at] == '\r' && text[at + 1] == '\n' ? at + 2 : Math.min(at + 1, text.length);
        return line;
    }

    public String findInLine(String regex) {
        Pattern pattern = compile(regex);
        return hasNextLine() && endOfLine() > position ? find(pattern, endOfLine()) : null;
    }

    public String findWithinHorizon(String regex, int horizon) {
        Pattern pattern = compile(regex);
        int left = (chars == null ? load() : chars).length - position;
        if (horizon < 0) throw new IllegalArgumentException("horizon < 0");
        return find(pattern, position + (horizon == 0 ? left : Math.min(horizon, left)));
    }

    private String find(Pattern pattern, int limit) {
        Matcher matcher = matcher(pattern, position, limit);
        boolean isFound = matcher.find();
        noteRead(isFound ? matcher.end() : limit);
        if (!isFound) return null;
        position = matcher.end();
        return new String(matcher.group());
    }

    public Scanner skip(String regex) {
        Pattern pattern = compile(regex);
        Matcher matcher = matcher(pattern, position, (chars == null ? load() : chars).length);
        if (!matcher.lookingAt()) throw new NoSuchElementException();
        position = matcher.end();
        noteRead(position);
        return this;
    }

    @Override
    public String toString() {
        return String.unknown();
    }
}
