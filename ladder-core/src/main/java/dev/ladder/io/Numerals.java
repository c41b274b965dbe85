package dev.ladder.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.ladder.data.ElementType;
import java.util.Locale;
import java.util.regex.Pattern;

/** Takes the next token of a line as a number, spelled as C, Fortran, MATLAB or Python print it. */
final class Numerals {
    private static final Pattern NAN = Pattern.compile("[+-]?nan(\\(\\w*\\))?");
    private static final Pattern INFINITY = Pattern.compile("[+-]?inf(inity)?");
    // Fortran drops the letter before an exponent of three digits: 0.15-300.
    private static final Pattern FORTRAN = Pattern.compile("[+-]?\\d*+\\.\\d*+(d[+-]?\\d++|[+-]\\d{3})|[+-]?\\d++d[+-]?\\d++");

    private Numerals() {}

    /** Takes a whole number from {@code least} to {@code most}, which is below 2^59. */
    static long whole(Tokens tokens, String name, long least, long most) throws MatrixMarketException {
        take(tokens, name);
        byte[] text = tokens.bytes();
        int end = tokens.end();
        int at = tokens.start();
        boolean negative = text[at] == '-';
        if ((negative || text[at] == '+') && at + 1 < end) {
            at++;
        }
        long magnitude = 0;
        for (; at < end; at++) {
            int digit = text[at] - '0';
            if (digit < 0 || digit > 9) {
                throw tokens.error("the " + name + " is " + tokens.quoted() + ", which is not a whole number"
                        + (tokens.text().matches(".*[,;].*") ? "; fields are separated by blanks alone" : ""));
            }
            magnitude = magnitude > most ? magnitude : 10 * magnitude + digit;
        }
        long value = negative ? -magnitude : magnitude;
        if (value < least || value > most) {
            throw tokens.error("the " + name + " is " + tokens.quoted() + ", out of the range from " + least + " to "
                    + most + (value == 0 && least == 1 ? "; indices count from 1" : ""));
        }
        return value;
    }

    /** Takes a real number, rounded once to the precision of {@code type}. */
    static double real(Tokens tokens, String name, ElementType<?> type) throws MatrixMarketException {
        take(tokens, name);
        byte[] text = tokens.bytes();
        int start = tokens.start();
        int end = tokens.end();
        double value;
        try {
            value = isDecimal(text, start, end) ? parse(text, start, end, type) : respelled(tokens, type);
        } catch (NumberFormatException e) {
            throw tokens.error("the " + name + " is " + tokens.quoted() + ", which is not a number"
                    + (tokens.text().contains(",") ? "; write a decimal point, not a decimal comma" : ""));
        }
        if (Double.isInfinite(value) && !INFINITY.matcher(lowerCase(tokens)).matches()) {
            throw tokens.error("the " + name + " is " + tokens.quoted() + ", beyond the range of " + type.realType());
        }
        return value;
    }

    private static void take(Tokens tokens, String name) throws MatrixMarketException {
        if (!tokens.hasData()) {
            throw tokens.error("the line ends before the " + name);
        }
        tokens.take();
    }

    // The parser also takes Java's type suffixes and hexadecimal form, and trims control characters.
    private static boolean isDecimal(byte[] text, int start, int end) {
        for (int at = start; at < end; at++) {
            byte b = text[at];
            boolean exponentSign = b <= '-' && at > start && (text[at - 1] | 0x20) != 'e';
            if (b < '+' || exponentSign || (b > '9' && (b | 0x20) != 'e')) {
                return false;
            }
        }
        return true;
    }

    private static double parse(byte[] text, int start, int end, ElementType<?> type) {
        return type.isSinglePrecision()
                ? JavaFloatParser.parseFloat(text, start, end - start)
                : JavaDoubleParser.parseDouble(text, start, end - start);
    }

    private static double respelled(Tokens tokens, ElementType<?> type) {
        String text = lowerCase(tokens);
        if (FORTRAN.matcher(text).matches()) {
            String plain = text.indexOf('d') >= 0
                    ? text.replace('d', 'e')
                    : new StringBuilder(text).insert(text.length() - 4, 'e').toString();
            return type.isSinglePrecision() ? JavaFloatParser.parseFloat(plain) : JavaDoubleParser.parseDouble(plain);
        }
        if (INFINITY.matcher(text).matches()) {
            return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        if (NAN.matcher(text).matches()) {
            return Double.NaN;
        }
        throw new NumberFormatException(text);
    }

    private static String lowerCase(Tokens tokens) {
        return tokens.text().toLowerCase(Locale.ROOT);
    }
}
