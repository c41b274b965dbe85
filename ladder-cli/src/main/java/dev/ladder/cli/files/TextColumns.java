package dev.ladder.cli.files;

import dev.ladder.cli.files.RightHandSides.Fit;
import dev.ladder.cli.files.TextTable.Row;
import dev.ladder.cli.support.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the right-hand sides in a table: below any header, and beside any labels or row numbers. */
final class TextColumns {
    private static final int MAX_HEADER_ROWS = 1000;
    /** What programs print in place of a number. */
    private static final Pattern NO_NUMBER = Pattern.compile("(?i)[+-]?(nan|inf|infinity)|n/?a|null|#(N/A|\\S+[!?])");

    private final TextTable table;
    private final List<Row> rows;
    private final Fit fit;

    private TextColumns(TextTable table, Fit fit) {
        this.table = table;
        this.rows = table.rows();
        this.fit = fit;
    }

    /** Reads the columns {@code chosen}, counted from 1, or all with numbers if there are none. */
    static Columns read(
            Path path, Fit fit, List<Integer> chosen, @Nullable Notation notation, Consumer<String> warnings)
            throws IOException {
        long maxRows = fit.order() + MAX_HEADER_ROWS + 1L;
        TextTable table = TextTable.read(path, maxRows, notation);
        if (table.rows().size() == maxRows) {
            throw fit.misfit(path, "over " + (maxRows - 1), "");
        }
        return new TextColumns(table, fit).columns(chosen, notation, warnings);
    }

    private Columns columns(List<Integer> chosen, @Nullable Notation notation, Consumer<String> warnings) {
        List<Row> tail = rows.subList(Math.max(rows.size() - Math.max(fit.order(), 1), 0), rows.size());
        int width = rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
        int[] found =
                IntStream.range(0, width).filter(j -> isMeantAsNumbers(tail, j)).toArray();
        if (found.length == 0) {
            throw Failure.badInput(table.path() + ": holds no numbers"
                    + (rows.isEmpty()
                            ? ""
                            : "; its last row starts with "
                                    + Refusals.quoted(rows.getLast().cell(0))));
        }
        for (int column : chosen) {
            if (column < 1 || column > width) {
                throw Failure.badInput(
                        table.path() + ": --columns has " + column + ", but must count from 1 to " + width);
            }
        }
        int[] columns = chosen.isEmpty()
                ? found
                : chosen.stream().mapToInt(column -> column - 1).toArray();
        int start = firstDataRow(columns, rows.size() - tail.size());
        List<Row> body = rows.subList(start, rows.size());
        if (chosen.isEmpty()) {
            columns = withoutRowNumbers(found, start, warnings);
        }
        Columns values = values(body, columns, notation == null ? notation(body, columns) : notation);
        requireFittingRows(values, start);
        // Blanks split a header's names too, so there it says nothing about the columns.
        List<Row> telling = table.separator() == ' ' ? body : rows.subList(Math.max(start - 1, 0), rows.size());
        for (int j = 0; chosen.isEmpty() && j < width; j++) {
            int column = j;
            if (Arrays.binarySearch(found, j) < 0
                    && telling.stream().anyMatch(row -> !row.cell(column).isEmpty())) {
                warnings.accept(table.path() + ": column " + (j + 1) + " holds no numbers, so it is left out");
            }
        }
        return values;
    }

    /** Labels may start with anything, but some start with a letter, and none is a number. So $5 or 5% is no label. */
    private static boolean isMeantAsNumbers(List<Row> rows, int column) {
        List<String> cells = rows.stream()
                .map(row -> row.cell(column))
                .filter(cell -> !cell.isEmpty())
                .toList();
        return cells.stream().anyMatch(TextColumns::isNumber)
                || (!cells.isEmpty() && cells.stream().noneMatch(cell -> Character.isLetter(cell.codePointAt(0))));
    }

    private static boolean isNumber(String cell) {
        return Notation.POINT.reads(cell)
                || Notation.COMMA.reads(cell)
                || NO_NUMBER.matcher(cell).matches();
    }

    /** A header has a cell that is no number. From row {@code needed} on, the matrix needs every row. */
    private int firstDataRow(int[] columns, int needed) {
        boolean cornerFilled = !rows.getLast().cell(0).isEmpty();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            long numbers =
                    Arrays.stream(columns).filter(j -> isNumber(row.cell(j))).count();
            // pandas numbers its columns, and leaves the corner above its index empty.
            boolean corner = cornerFilled && row.cell(0).isEmpty();
            if (i < needed ? numbers == columns.length && !corner : numbers > 0) {
                return i;
            }
        }
        return needed;
    }

    /** An unnamed first column that counts the rows is the index of pandas or R. Under a name it may be either. */
    private int[] withoutRowNumbers(int[] columns, int start, Consumer<String> warnings) {
        if (columns.length == 1) {
            return columns;
        }
        int first = columns[0];
        List<Row> body = rows.subList(start, rows.size());
        boolean counts = IntStream.of(0, 1)
                .anyMatch(base -> IntStream.range(0, body.size())
                        .allMatch(i ->
                                Arrays.equals(Notation.POINT.parts(body.get(i).cell(first)), new double[] {base + i})));
        boolean unnamed = start > 0
                && rows.get(start - 1).cell(first).isEmpty()
                && !rows.get(start - 1).cell(columns[1]).isEmpty();
        int[] others = Arrays.copyOfRange(columns, 1, columns.length);
        if (counts && unnamed) {
            return others;
        }
        if (unnamed || (counts && body.size() > 1)) {
            String doubt = table.path() + ": column " + (first + 1) + (counts ? " counts the rows" : " has no name");
            if (start > 0 || table.commented()) {
                throw Failure.badInput(doubt + ", so it may be an index or a right-hand side; give --columns "
                        + listed(others) + " or --columns " + listed(columns));
            }
            warnings.accept(doubt + ", but is solved for too; if it is an index, give --columns " + listed(others));
        }
        return columns;
    }

    private static String listed(int[] columns) {
        return Arrays.stream(columns).mapToObj(j -> String.valueOf(j + 1)).collect(Collectors.joining(","));
    }

    /** Returns the notation that reads more cells. If both read all, they must agree. */
    private Notation notation(List<Row> body, int[] columns) {
        // Semicolons separate where the decimal mark is a comma, so there 1.250 is in doubt too.
        if (table.separator() != ';' && cells(body, columns).noneMatch(cell -> cell.contains(","))) {
            return Notation.POINT;
        }
        long points = cells(body, columns).filter(Notation.POINT::reads).count();
        long commas = cells(body, columns).filter(Notation.COMMA::reads).count();
        if (points != commas || points < (long) body.size() * columns.length) {
            return commas > points ? Notation.COMMA : Notation.POINT;
        }
        for (Row row : body) {
            for (int column : columns) {
                String cell = row.cell(column);
                if (!Arrays.equals(Notation.POINT.parts(cell), Notation.COMMA.parts(cell))) {
                    throw table.refusal(
                            row,
                            column,
                            Refusals.quoted(cell) + " may have a decimal mark or a thousands "
                                    + "separator; give --decimal point or --decimal comma");
                }
            }
        }
        return Notation.POINT;
    }

    private static Stream<String> cells(List<Row> body, int[] columns) {
        return body.stream().flatMap(row -> Arrays.stream(columns).mapToObj(row::cell));
    }

    private Columns values(List<Row> body, int[] columns, Notation notation) {
        Refusals.requireRoom(table.path(), (long) body.size() * columns.length, false, 0);
        int parts = 1;
        double[] values = new double[body.size() * columns.length];
        for (int i = 0; i < body.size(); i++) {
            for (int j = 0; j < columns.length; j++) {
                String cell = body.get(i).cell(columns[j]);
                double[] number = notation.parts(cell);
                if (number.length == 0) {
                    throw table.refusal(body.get(i), columns[j], problem(cell, notation, columns.length));
                }
                if (number.length > parts) {
                    values = Columns.withImaginaryZeros(values);
                    parts = 2;
                }
                System.arraycopy(number, 0, values, parts * (j * body.size() + i), number.length);
            }
        }
        return new Columns(body.size(), columns.length, parts, values);
    }

    private static String problem(String cell, Notation notation, int columns) {
        String choice = columns > 1 ? "; if the column is no right-hand side, choose the others with --columns" : "";
        if (cell.isEmpty()) {
            return "the cell is empty; write 0 for a zero" + choice;
        }
        if (Notation.POINT.reads(cell) || Notation.COMMA.reads(cell)) {
            return Refusals.quoted(cell) + " is not a number in a file whose decimal mark is a " + notation;
        }
        return Refusals.quoted(cell) + " is not a finite number such as -1.5e3" + choice;
    }

    private void requireFittingRows(Columns values, int start) {
        String count = String.valueOf(values.rows());
        if (values.rows() == fit.order() + 1 && start == 0) {
            throw fit.misfit(
                    table.path(),
                    count,
                    "; if line " + rows.getFirst().line() + " is a header of numbers, delete it or start it with #");
        }
        if (values.rows() < fit.order() && start > 0 && values.count() != fit.order()) {
            Row header = rows.get(start - 1);
            throw fit.misfit(
                    table.path(),
                    count,
                    "; line " + header.line() + ", "
                            + Refusals.quoted(String.join(String.valueOf(table.separator()), header.cells()))
                            + ", holds no number and counts as a header");
        }
        fit.require(table.path(), values.rows(), values.count());
    }
}
