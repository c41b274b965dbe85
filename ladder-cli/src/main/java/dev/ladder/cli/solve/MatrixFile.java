package dev.ladder.cli.solve;

import dev.ladder.BreakdownException;
import dev.ladder.cli.files.MatrixInput;
import dev.ladder.cli.files.MatrixInput.Shape;
import dev.ladder.cli.support.Failure;
import dev.ladder.cli.support.Failures;
import dev.ladder.data.ElementType;
import dev.ladder.data.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A matrix's file, with the checks on its content and the words for what is wrong. Rows and columns count from 1. */
record MatrixFile(Path path, MatrixInput input) {
    static final String FORMATS = "Matrix Market (plain or .gz), SciPy's .npz, MATLAB's .mat or SuiteSparse's .tar.gz";
    static final String VARIABLE = "The matrix to read from a .mat or .tar.gz that holds several.";

    static MatrixFile open(Path path, @Nullable String variable) throws IOException {
        try {
            return new MatrixFile(path, MatrixInput.open(path, variable));
        } catch (OutOfMemoryError e) {
            throw Failure.badInput(path + ": " + Failures.outOfMemory("the matrix", e));
        }
    }

    Shape shape() {
        return input.shape();
    }

    Matrix read(Precision<?> precision) throws IOException {
        try {
            SparseMatrix<?> matrix = input.read(precision.type().isComplex());
            return new Matrix(
                    matrix.pattern(), matrix.type().parts(), matrix.values().toDoubleArray());
        } catch (OutOfMemoryError e) {
            throw badInput(Failures.outOfMemory("the matrix", e));
        }
    }

    /** Returns the matrix without the zeros that an array file must list. A coordinate file's zeros are structure. */
    Matrix structureOf(Matrix matrix) {
        return shape().dense() ? matrix.withoutZeros() : matrix;
    }

    void requireSquare() {
        requireSquare("");
    }

    void requireSquare(String remedy) {
        if (shape().rows() != shape().columns()) {
            throw badInput("the matrix is not square: it has " + shape().rows() + " rows and " + shape().columns()
                    + " columns" + remedy);
        }
    }

    /** Requires finite entries and no empty row or column. The order is then at most the number of entries. */
    void requireSolvable(Matrix matrix, Precision<?> precision) {
        requireFinite(path, matrix.values(), precision, k -> "entry " + matrix.position(k));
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

    static void requireFinite(Path path, double[] values, Precision<?> precision, IntFunction<String> name) {
        ElementType<?> type = precision.type();
        for (int i = 0; i < values.length; i++) {
            double value = values[i];
            if (!Double.isFinite(value)) {
                throw Failure.badInput(path + ": " + name.apply(i / type.parts()) + " is "
                        + (Double.isNaN(value) ? "NaN" : "infinite") + ", but must be finite");
            }
            if (type.isSinglePrecision() && Float.isInfinite((float) value)) {
                throw Failure.badInput(path + ": " + name.apply(i / type.parts()) + " is " + value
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
                    case NOT_FINITE -> "the solution or the factors overflow, so they do not fit the precision's range";
                });
    }

    Failure badInput(String problem) {
        return Failure.badInput(path + ": " + problem);
    }

    Failure numerical(String problem) {
        return Failure.numerical(path + ": " + problem);
    }
}
