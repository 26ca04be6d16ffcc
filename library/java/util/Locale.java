package java.util;

import howwrong.Host;
import java.io.Serializable;

/**
 * Only locales that write numbers and change case as the root locale does, so the library may ignore which it is
 * given.
 */
public final class Locale implements Cloneable, Serializable {
    public static final Locale ROOT = new Locale("", "", true);
    public static final Locale ENGLISH = new Locale("en", "", true);
    public static final Locale US = new Locale("en", "US", true);

    private static Locale chosen;

    private final String language;
    private final String country;

    private Locale(String language, String country, boolean unused) {
        this.language = language;
        this.country = country;
    }

    public Locale(String language, String country) {
        this(language, country, true);
        if (!"en".equals(language) || !"US".equals(country)) throw Host.unsupported("locales other than US English");
    }

    public static Locale of(String language, String country) {
        return new Locale(language, country);
    }

    public static Locale getDefault() {
        return chosen == null ? ROOT : chosen;
    }

    public static void setDefault(Locale locale) {
        if (locale == null) throw new NullPointerException("Can't set default locale to NULL");
        chosen = locale;
    }

    public String getLanguage() {
        return language;
    }

    public String getCountry() {
        return country;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Locale && toString().equals(other.toString());
    }

    @Override
    public int hashCode() {
        throw Host.unsupported("hashing a locale");
    }

    @Override
    public String toString() {
        return country.isEmpty() ? language : language + "_" + country;
    }
}
