package howwrong;

import java.io.IOException;
import java.util.MissingFormatArgumentException;

/** Runs any format string. As in the JDK, all of it is checked first, and then it is written piece by piece. */
public final class Format {
    private Format() {}

    /** If the text is not wanted, this only throws what it would and calls what it would. */
    public static void write(Appendable out, String format, Object[] arguments, boolean isWanted) {
        FormatSpecifier first = null;
        FormatSpecifier last = null;
        int start = 0;
        for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', start)) {
            FormatSpecifier specifier = new FormatSpecifier(format.substring(start, at), format, at);
            if (last == null) {
                first = specifier;
            } else {
                last.next = specifier;
            }
            last = specifier;
            start = specifier.end;
        }
        try {
            writeAll(out, first, arguments, isWanted);
            out.append(format.substring(start));
        } catch (IOException closed) {
            throw Host.unsupported("formatting to a closed stream");
        }
    }

    private static void writeAll(Appendable out, FormatSpecifier first, Object[] arguments, boolean isWanted)
            throws IOException {
        int used = 0;
        int index = -1;
        for (FormatSpecifier specifier = first; specifier != null; specifier = specifier.next) {
            out.append(specifier.textBefore);
            Object argument = null;
            if (specifier.conversion != 'n' && specifier.conversion != '%') {
                if (!specifier.has('<')) index = specifier.position > 0 ? specifier.position - 1 : used++;
                if (index < 0 || arguments != null && index >= arguments.length) {
                    throw new MissingFormatArgumentException(specifier.toString());
                }
                if (arguments != null) argument = arguments[index];
            }
            out.append(new FormatConversion(specifier, isWanted).apply(argument));
        }
    }
}
