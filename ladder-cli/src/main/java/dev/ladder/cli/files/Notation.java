package dev.ladder.cli.files;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers as spreadsheets, NumPy and MATLAB print them, under one decimal mark. The other mark may group thousands. */
enum Notation {
    POINT('.', ','),
    COMMA(',', '.');

    private final char mark;
    private final Pattern number;

    Notation(char mark, char grouping) {
        this.mark = mark;
        String whole = "(?:\\d++|[1-9]\\d{0,2}(?:[" + grouping + "\\h'\u2019]\\d{3})++)";
        // A comma without digits on both sides is a separator.
        String decimal = mark == '.' ? whole + "(?:\\.\\d*+)?|\\.\\d++" : whole + "(?:,\\d++)?";
        String real = "(?:" + decimal + ")(?:[eEdD][+-]?\\d++)?";
        // Brackets go with complex numbers alone, since accountants mean -8 by (8). NumPy may print 1+-2j.
        this.number = Pattern.compile(
                "([+-]?" + real + ")|\\(?(?:([+-]?" + real + ") ?(?:\\+|(?=-)))?([+-]? ?" + real + ")[ij]\\)?");
    }

    boolean reads(String cell) {
        return matcher(cell).matches();
    }

    /** Returns the real and any imaginary part of a cell, or no parts if it is not a number. */
    double[] parts(String cell) {
        Matcher parts = matcher(cell);
        if (!parts.matches()) {
            return new double[0];
        }
        if (parts.group(1) != null) {
            return new double[] {value(parts.group(1))};
        }
        return new double[] {parts.group(2) == null ? 0 : value(parts.group(2)), value(parts.group(3))};
    }

    private Matcher matcher(String cell) {
        return number.matcher(cell.replace('\u2212', '-'));
    }

    private double value(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == mark) {
                plain.append('.');
            } else if (Character.isLetter(c)) {
                plain.append('e');
            } else if (Character.isDigit(c) || c == '+' || c == '-') {
                plain.append(c);
            }
        }
        return Double.parseDouble(plain.toString());
    }

    @Override
    public String toString() {
        return this == POINT ? "point" : "comma";
    }
}
