package dev.ladder.io;

import dev.ladder.io.MatrixMarket.Field;
import dev.ladder.io.MatrixMarket.Format;
import dev.ladder.io.MatrixMarket.Header;
import dev.ladder.io.MatrixMarket.Symmetry;
import java.io.IOException;
import java.util.Locale;

/** A file's banner and size line, with their line numbers. An {@code unsigned} field has no negative values. */
record Preamble(Header header, boolean unsigned, long bannerLine, long sizeLine) {
    /** The longest array that every JVM allocates. */
    static final int MAX_COUNT = Integer.MAX_VALUE - 8;

    private static final String EXAMPLE = "'%%MatrixMarket matrix coordinate real general'";
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    static Preamble read(Tokens tokens) throws IOException {
        requireBanner(tokens);
        long bannerLine = tokens.line();
        if (!word(tokens, "object").equals("matrix")) {
            throw unknown(tokens, "object", "matrix");
        }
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
        Header header = readSize(tokens, format, field, symmetry);
        return new Preamble(header, fieldName.equals("unsigned-integer"), bannerLine, tokens.line());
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

    private static Header readSize(Tokens tokens, Format format, Field field, Symmetry symmetry) throws IOException {
        if (!tokens.nextDataLine()) {
            throw tokens.error("the file ends before its size line");
        }
        int rows = (int) Numerals.whole(tokens, "number of rows", 0, MAX_COUNT);
        int columns = (int) Numerals.whole(tokens, "number of columns", 0, MAX_COUNT);
        if (symmetry != Symmetry.GENERAL && rows != columns) {
            throw tokens.error("the size is " + rows + " x " + columns + ", but the banner's symmetry needs a square");
        }
        long entries = format == Format.COORDINATE
                ? Numerals.whole(tokens, "number of entries", 0, MAX_COUNT)
                : switch (symmetry) {
                    case GENERAL -> (long) rows * columns;
                    case SYMMETRIC, HERMITIAN -> rows * (rows + 1L) / 2;
                    case SKEW_SYMMETRIC -> rows * (rows - 1L) / 2;
                };
        if (tokens.hasData()) {
            tokens.take();
            throw tokens.error("the size line has the extra field " + tokens.quoted() + "; it holds "
                    + (format == Format.ARRAY ? "only rows and columns in array format" : "rows, columns and entries"));
        }
        Header header = new Header(format, field, symmetry, rows, columns, entries);
        // Each field takes at least a digit and a separator.
        if (entries > tokens.capacity() / (2L * fieldsPerEntry(header))) {
            throw tokens.error("too few entries: the size line promises " + entries
                    + ", more than a file of this length can hold");
        }
        return header;
    }

    static int fieldsPerEntry(Header header) {
        int values = switch (header.field()) {
            case PATTERN -> 0;
            case REAL, INTEGER -> 1;
            case COMPLEX -> 2;
        };
        return header.format() == Format.COORDINATE ? 2 + values : values;
    }
}
