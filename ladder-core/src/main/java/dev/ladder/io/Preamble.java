package dev.ladder.io;

import dev.ladder.io.MatrixMarket.Field;
import dev.ladder.io.MatrixMarket.Format;
import dev.ladder.io.MatrixMarket.Header;
import dev.ladder.io.MatrixMarket.Symmetry;
import java.io.IOException;
import java.util.Locale;

/**
 * A file's banner and size line, with their line numbers. A {@code vector} is one column, whose entries have no column
 * index. An {@code unsigned} field has no negative values.
 */
record Preamble(Header header, boolean vector, boolean unsigned, long bannerLine, long sizeLine) {
    /** The longest array that every JVM allocates. */
    static final int MAX_COUNT = Integer.MAX_VALUE - 8;

    private static final String EXAMPLE = "'%%MatrixMarket matrix coordinate real general'";
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    static Preamble read(Tokens tokens) throws IOException {
        requireBanner(tokens);
        long bannerLine = tokens.line();
        boolean vector = switch (word(tokens, "object")) {
            case "matrix" -> false;
            case "vector" -> true;
            default -> throw unknown(tokens, "object", "matrix or vector");
        };
        Format format = switch (word(tokens, "format")) {
            case "coordinate" -> Format.COORDINATE;
            case "array" -> Format.ARRAY;
            default -> throw unknown(tokens, "format", "coordinate or array");
        };
        String fieldName = word(tokens, "field");
        Field field = switch (fieldName) {
            case "real", "double" -> Field.REAL;
            case "integer", "unsigned-integer" -> Field.INTEGER;
            case "complex" -> Field.COMPLEX;
            case "pattern" -> Field.PATTERN;
            default -> throw unknown(tokens, "field", "real, integer, complex or pattern");
        };
        Symmetry symmetry = switch (word(tokens, "symmetry")) {
            case "general" -> Symmetry.GENERAL;
            case "symmetric" -> Symmetry.SYMMETRIC;
            case "skew-symmetric" -> Symmetry.SKEW_SYMMETRIC;
            case "hermitian" -> Symmetry.HERMITIAN;
            default -> throw unknown(tokens, "symmetry", "general, symmetric, skew-symmetric or hermitian");
        };
        if (tokens.hasData()) {
            tokens.take();
            throw tokens.error("the banner has " + tokens.quoted() + " after its symmetry");
        }
        if (format == Format.ARRAY && field == Field.PATTERN) {
            throw tokens.error("a pattern must be in coordinate format, not array");
        }
        if (!tokens.nextDataLine()) {
            throw tokens.error("the file ends before its size line");
        }
        Header header = readSize(tokens, vector, format, field, symmetry);
        Preamble preamble =
                new Preamble(header, vector, fieldName.equals("unsigned-integer"), bannerLine, tokens.line());
        // Each field takes at least a digit and a separator.
        if (header.entries() > tokens.capacity() / (2L * preamble.fieldsPerEntry())) {
            throw tokens.error("too few entries: the size line promises " + header.entries()
                    + ", more than a file of this length can hold");
        }
        return preamble;
    }

    private static void requireBanner(Tokens tokens) throws IOException {
        while (tokens.nextLine()) {
            while (tokens.hasToken()) {
                tokens.take();
                String word = tokens.text().replace(BYTE_ORDER_MARK, "");
                // printf turns the banner's %% into %, and several well-known writers have that slip.
                if (word.equalsIgnoreCase("%%MatrixMarket") || word.equalsIgnoreCase("%MatrixMarket")) {
                    return;
                }
                if (!word.isEmpty()) {
                    throw tokens.error("the banner is missing: the file starts with " + tokens.quoted()
                            + ", not with a line like " + EXAMPLE
                            + ". Files are ASCII or UTF-8 text, not UTF-16, and gzip only if named .gz");
                }
            }
        }
        throw tokens.error("the file is empty, so the banner is missing; it is a line like " + EXAMPLE);
    }

    private static String word(Tokens tokens, String name) throws MatrixMarketException {
        if (!tokens.hasData()) {
            throw tokens.error("the banner ends before its " + name + "; a whole one is like " + EXAMPLE);
        }
        tokens.take();
        return tokens.text().toLowerCase(Locale.ROOT);
    }

    private static MatrixMarketException unknown(Tokens tokens, String name, String choices) {
        return tokens.error("the banner's " + name + " is " + tokens.quoted() + ", but must be " + choices);
    }

    private static Header readSize(Tokens tokens, boolean vector, Format format, Field field, Symmetry symmetry)
            throws IOException {
        int rows = (int) Numerals.whole(tokens, "number of rows", 0, MAX_COUNT);
        int columns = vector ? 1 : (int) Numerals.whole(tokens, "number of columns", 0, MAX_COUNT);
        if (symmetry != Symmetry.GENERAL && rows != columns) {
            throw tokens.error("the size is " + rows + " x " + columns + ", but the banner's symmetry needs a square");
        }
        // Lis lists every entry of a vector, and gives only its length.
        long entries = format == Format.COORDINATE && (!vector || tokens.hasData())
                ? Numerals.whole(tokens, "number of entries", 0, MAX_COUNT)
                : switch (symmetry) {
                    case GENERAL -> (long) rows * columns;
                    case SYMMETRIC, HERMITIAN -> rows * (rows + 1L) / 2;
                    case SKEW_SYMMETRIC -> rows * (rows - 1L) / 2;
                };
        if (tokens.hasData()) {
            tokens.take();
            String matrixFields =
                    format == Format.ARRAY ? "only rows and columns in array format" : "rows, columns and entries";
            String vectorFields = format == Format.ARRAY ? "only a vector's length" : "a vector's length and entries";
            throw tokens.error("the size line has the extra field " + tokens.quoted() + "; it holds "
                    + (vector ? vectorFields : matrixFields));
        }
        return new Header(format, field, symmetry, rows, columns, entries);
    }

    int fieldsPerEntry() {
        int values = switch (header.field()) {
            case PATTERN -> 0;
            case REAL, INTEGER -> 1;
            case COMPLEX -> 2;
        };
        int indices = vector ? 1 : 2;
        return header.format() == Format.COORDINATE ? indices + values : values;
    }
}
