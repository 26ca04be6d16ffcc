package java.text;

import howwrong.Host;
import java.io.Serializable;
import java.util.Locale;

/** Every modelled locale has the same symbols, so they can only be set to what they already are. */
public class DecimalFormatSymbols implements Cloneable, Serializable {
    public DecimalFormatSymbols() {}

    public DecimalFormatSymbols(Locale locale) {
        locale.getLanguage();
    }

    public static final DecimalFormatSymbols getInstance(Locale locale) {
        return new DecimalFormatSymbols(locale);
    }

    public void setDecimalSeparator(char separator) {
        if (separator != '.') throw Host.unsupported("a decimal separator other than a point");
    }

    @Override
    public boolean equals(Object other) {
        throw Host.unsupported("comparing a number format's symbols");
    }

    @Override
    public int hashCode() {
        throw Host.unsupported("hashing a number format's symbols");
    }
}
