package dev.ladder.contract.sparsepaths;

import dev.ladder.contract.support.Numbers;
import dev.ladder.data.ElementType;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Random, diagonally dominant matrices of one pattern, as shuffled triplets with repeats. */
final class Family {
    final int order;
    final Kind kind;
    final SparsePattern pattern;
    private final Random random = new Random(5);
    private final ElementType<?> type;
    private final double shift;

    enum Kind {
        /** Two diagonal blocks, with entries above them and rows of different sizes. */
        REDUCIBLE,
        /** Both triangles are listed, each entry followed by its mirror image. */
        HERMITIAN,
        ONE_TRIANGLE
    }

    Family(ElementType<?> type, Kind kind, int order, double density) {
        this(type, kind, order, density, order, 2.0 * order);
    }

    /** No entry lies more than {@code depth} below the diagonal, to which {@code shift} is added. */
    Family(ElementType<?> type, Kind kind, int order, double density, int depth, double shift) {
        this.type = type;
        this.shift = shift;
        this.kind = kind;
        this.order = order;
        List<int[]> cells = new ArrayList<>();
        for (int i = 0; i < order; i++) {
            cells.add(new int[] {i, i});
            for (int j = 0; j < (kind == Kind.REDUCIBLE ? order : i); j++) {
                boolean belowBlocks = kind == Kind.REDUCIBLE && i >= order / 8 && j < order / 8;
                if (i != j
                        && i - j <= depth
                        && !belowBlocks
                        && (Math.abs(i - j) == 1 || random.nextDouble() < density)) {
                    cells.add(new int[] {i, j});
                }
            }
        }
        cells.addAll(List.copyOf(cells.subList(0, order / 2)));
        Collections.shuffle(cells, random);
        List<int[]> entries = new ArrayList<>();
        for (int[] cell : cells) {
            entries.add(cell);
            if (kind == Kind.HERMITIAN) {
                entries.add(new int[] {cell[1], cell[0]});
            }
        }
        this.pattern = SparsePattern.ofTriplets(
                order,
                order,
                entries.stream().mapToInt(entry -> entry[0]).toArray(),
                entries.stream().mapToInt(entry -> entry[1]).toArray());
    }

    /** Returns the values of a new member. */
    double[] draw() {
        int parts = type.parts();
        double[] values = Numbers.random(random, type, pattern.entries());
        for (int k = 0; k < values.length; k++) {
            int entry = k / parts;
            boolean isImaginary = k % parts == 1;
            if (pattern.row(entry) == pattern.column(entry)) {
                values[k] = isImaginary ? (kind == Kind.REDUCIBLE ? values[k] : 0) : values[k] + shift;
            }
            if (kind == Kind.HERMITIAN && entry % 2 == 1) {
                values[k] = isImaginary ? -values[k - parts] : values[k - parts];
            }
            values[k] *= kind == Kind.REDUCIBLE ? 1 + pattern.row(entry) % 3 : 1;
        }
        return Numbers.read(Numbers.wrap(type, values));
    }

    /** Returns A x, or the product with a transpose, for packed columns. */
    double[] times(double[] values, double[] x, Transpose transpose) {
        double[] b = new double[x.length];
        int parts = type.parts();
        for (int start = 0; start < x.length; start += order * parts) {
            for (int entry = 0; entry < pattern.entries(); entry++) {
                int row = start + parts * (transpose == Transpose.NONE ? pattern.row(entry) : pattern.column(entry));
                int column = start + parts * (transpose == Transpose.NONE ? pattern.column(entry) : pattern.row(entry));
                double re = values[entry * parts];
                double im = parts == 1 ? 0 : values[entry * parts + 1];
                im = transpose == Transpose.CONJUGATE_TRANSPOSE ? -im : im;
                addProduct(b, row, re, im, x, column);
                if (kind == Kind.ONE_TRIANGLE && row != column) {
                    addProduct(b, column, re, -im, x, row);
                }
            }
        }
        return b;
    }

    private void addProduct(double[] b, int row, double re, double im, double[] x, int column) {
        b[row] += re * x[column];
        if (type.isComplex()) {
            b[row] -= im * x[column + 1];
            b[row + 1] += re * x[column + 1] + im * x[column];
        }
    }
}
