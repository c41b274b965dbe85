package dev.ladder.cli.solve;

import dev.ladder.BreakdownException;
import dev.ladder.cli.support.Failure;
import dev.ladder.data.ElementType;
import dev.ladder.data.SparseMatrix;
import dev.ladder.io.MatrixMarket;
import dev.ladder.io.MatrixMarket.Header;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** An input file, with the checks on its content and the words for what is wrong. Rows and columns count from 1. */
record MatrixFile(Path path, Header header) {
    static MatrixFile open(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw Failure.badInput(
                    path + ": is a " + (attributes.isDirectory() ? "folder" : "pipe or device") + ", not a file");
        }
        return new MatrixFile(path, MatrixMarket.readHeader(path));
    }

    boolean isComplex() {
        return header.field() == MatrixMarket.Field.COMPLEX;
    }

    Matrix read(Precision<?> precision) throws IOException {
        SparseMatrix<?> matrix =
                MatrixMarket.readSparse(path, precision.widened().type());
        return new Matrix(
                matrix.pattern(), matrix.type().parts(), matrix.values().toDoubleArray());
    }

    Columns readColumns(Precision<?> precision) throws IOException {
        double[] values = MatrixMarket.readDense(path, precision.widened().type())
                .buffer(0)
                .toDoubleArray();
        int rows = header.rows();
        requireFinite(values, precision, k -> "entry (" + (k % rows + 1) + ", " + (k / rows + 1) + ")");
        return new Columns(rows, header.columns(), values);
    }

    /** Returns the matrix without the zeros that an array file must list. A coordinate file's zeros are structure. */
    Matrix structureOf(Matrix matrix) {
        return header.format() == MatrixMarket.Format.ARRAY ? matrix.withoutZeros() : matrix;
    }

    void requireSquare() {
        if (header.rows() != header.columns()) {
            throw badInput(
                    "the matrix is not square: it has " + header.rows() + " rows and " + header.columns() + " columns");
        }
    }

    /** Requires finite entries and no empty row or column. The order is then at most the number of entries. */
    void requireSolvable(Matrix matrix, Precision<?> precision) {
        requireFinite(matrix.values(), precision, k -> "entry " + matrix.position(k));
        requireNoneEmpty(matrix, "row", matrix.pattern()::row);
        requireNoneEmpty(matrix, "column", matrix.pattern()::column);
    }

    private void requireNoneEmpty(Matrix matrix, String line, IntUnaryOperator lineOfEntry) {
        BitSet used = new BitSet();
        for (int k = 0; k < matrix.entries(); k++) {
            int index = lineOfEntry.applyAsInt(k);
            if (index <= matrix.entries()) {
                used.set(index);
            }
        }
        int empty = used.nextClearBit(0);
        if (empty < matrix.order()) {
            throw numerical("the matrix is structurally singular: " + line + " " + (empty + 1) + " is empty");
        }
    }

    void requireFinite(double[] values, Precision<?> precision, IntFunction<String> name) {
        ElementType<?> type = precision.type();
        for (int i = 0; i < values.length; i++) {
            double value = values[i];
            if (!Double.isFinite(value)) {
                throw badInput(name.apply(i / type.parts()) + " is " + (Double.isNaN(value) ? "NaN" : "infinite")
                        + ", but must be finite");
            }
            if (type.isSinglePrecision() && Float.isInfinite((float) value)) {
                throw badInput(name.apply(i / type.parts()) + " is " + value
                        + ", beyond the range of single precision; use --precision d");
            }
        }
    }

    /** Entries that round to zero are harmless as a rule, so only a breakdown asks about them. */
    void requireNoneFlushed(Matrix matrix, Precision<?> precision) {
        double[] values = matrix.values();
        for (int i = 0; precision.type().isSinglePrecision() && i < values.length; i++) {
            if (values[i] != 0 && (float) values[i] == 0) {
                throw numerical("the matrix cannot be solved in single precision, where entry "
                        + matrix.position(i / precision.type().parts()) + ", " + values[i]
                        + ", rounds to zero; try --precision d");
            }
        }
    }

    Failure explain(BreakdownException breakdown) {
        String where = breakdown.index() < 0 ? "a column" : "column " + (breakdown.index() + 1);
        return numerical(
                switch (breakdown.reason()) {
                    case INACCURATE -> "the matrix may be singular: no solution has a small backward error";
                    case SINGULAR, ZERO_PIVOT ->
                        "the matrix is singular to working precision: " + where
                                + " depends on the others; the usual cure is to fix one unknown, and --allow-singular solves it as it is";
                    case STRUCTURALLY_SINGULAR ->
                        "the matrix is structurally singular: whatever the values, " + where + " has no pivot";
                    case NOT_POSITIVE_DEFINITE ->
                        "the matrix is not positive definite: the pivot of " + where
                                + " is not positive; try --method lu";
                    case NOT_FINITE -> "the factors or the solution overflow; the matrix is singular or badly scaled";
                });
    }

    Failure badInput(String problem) {
        return Failure.badInput(path + ": " + problem);
    }

    Failure numerical(String problem) {
        return Failure.numerical(path + ": " + problem);
    }
}
