package dev.ladder.io;

import static java.nio.charset.StandardCharsets.US_ASCII;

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
    private static final Pattern BARE_EXPONENT = Pattern.compile("[+-]?\\d*+\\.\\d++[+-]\\d{3}");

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
        double value;
        try {
            value = parse(tokens, type);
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

    // Only decimal characters reach the parser, which would also take Java's type suffixes and hexadecimal form.
    private static double parse(Tokens tokens, ElementType<?> type) {
        byte[] text = tokens.bytes();
        int start = tokens.start();
        int end = tokens.end();
        int letter = -1;
        for (int at = start; at < end; at++) {
            byte b = text[at];
            if ((b >= '0' && b <= '9') || b == '.') {
                continue;
            }
            int lowerCase = b | 0x20;
            if (letter < 0 && (lowerCase == 'e' || lowerCase == 'd')) {
                letter = at;
            } else if ((b != '+' && b != '-') || (at != start && at != letter + 1)) {
                return parseUnusual(lowerCase(tokens), type);
            }
        }
        if (letter < 0) {
            return parseDecimal(text, start, end, type);
        }
        byte original = text[letter];
        text[letter] = 'e';
        try {
            return parseDecimal(text, start, end, type);
        } finally {
            text[letter] = original;
        }
    }

    private static double parseDecimal(byte[] text, int start, int end, ElementType<?> type) {
        return type.isSinglePrecision()
                ? JavaFloatParser.parseFloat(text, start, end - start)
                : JavaDoubleParser.parseDouble(text, start, end - start);
    }

    private static double parseUnusual(String text, ElementType<?> type) {
        if (BARE_EXPONENT.matcher(text).matches()) {
            int sign = text.length() - 4;
            byte[] plain = (text.substring(0, sign) + 'e' + text.substring(sign)).getBytes(US_ASCII);
            return parseDecimal(plain, 0, plain.length, type);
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
