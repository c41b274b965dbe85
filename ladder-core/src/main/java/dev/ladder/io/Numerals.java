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
        requireData(tokens, name);
        byte[] text = tokens.bytes();
        boolean negative = text[tokens.position()] == '-';
        int first = afterSign(text, tokens.position());
        int at = first;
        long magnitude = 0;
        for (; isDigit(text[at]); at++) {
            magnitude = magnitude > most ? magnitude : 10 * magnitude + (text[at] - '0');
        }
        tokens.takeThrough(at);
        if (at == first || at != tokens.position()) {
            throw tokens.error("the " + name + " is " + tokens.quoted() + ", which is not a whole number"
                    + (tokens.text().matches(".*[,;].*") ? "; fields are separated by blanks alone" : ""));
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
        requireData(tokens, name);
        double value;
        try {
            value = parse(tokens, type);
        } catch (NumberFormatException e) {
            throw tokens.error("the " + name + " is " + tokens.quoted() + ", which is not a number"
                    + (tokens.text().contains(",") ? "; write a decimal point, not a decimal comma" : ""));
        }
        if (Double.isInfinite(value) && !INFINITY.matcher(lowerCase(tokens)).matches()) {
            throw beyondRange(tokens, name, type);
        }
        return value;
    }

    static MatrixMarketException beyondRange(Tokens tokens, String name, ElementType<?> type) {
        return tokens.error("the " + name + " is " + tokens.quoted() + ", beyond the range of " + type.realType());
    }

    private static void requireData(Tokens tokens, String name) throws MatrixMarketException {
        if (!tokens.hasData()) {
            throw tokens.error("the line ends before the " + name);
        }
    }

    private static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }

    private static int afterSign(byte[] text, int at) {
        return text[at] == '-' || text[at] == '+' ? at + 1 : at;
    }

    private static int afterDigits(byte[] text, int from) {
        int at = from;
        while (isDigit(text[at])) {
            at++;
        }
        return at;
    }

    // Only decimal characters reach the parser, which would also take Java's type suffixes and hexadecimal form.
    private static double parse(Tokens tokens, ElementType<?> type) {
        byte[] text = tokens.bytes();
        int start = tokens.position();
        int point = afterDigits(text, afterSign(text, start));
        int letter = text[point] == '.' ? afterDigits(text, point + 1) : point;
        boolean hasExponent = (text[letter] | 0x20) == 'e' || (text[letter] | 0x20) == 'd';
        int end = hasExponent ? afterDigits(text, afterSign(text, letter + 1)) : letter;
        tokens.takeThrough(end);
        if (end != tokens.position()) {
            return parseUnusual(lowerCase(tokens), type);
        }
        if (!hasExponent) {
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
