package dev.ladder.io;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.io.MatrixMarket.Field;
import dev.ladder.io.MatrixMarket.Format;
import dev.ladder.io.MatrixMarket.Header;
import dev.ladder.io.MatrixMarket.Symmetry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** Turns the lines after a file's preamble into a matrix. */
final class MatrixReader<T extends Scalar> {
    /** The imaginary part that rounding may leave on a Hermitian diagonal, as a fraction of the real one. */
    private static final double DIAGONAL_ROUNDING = 0x1p-50;

    private final Tokens tokens;
    private final ElementType<T> type;
    private final Preamble preamble;
    private final Header header;

    private MatrixReader(Tokens tokens, ElementType<T> type) throws IOException {
        this.tokens = tokens;
        this.type = type;
        this.preamble = Preamble.read(tokens);
        this.header = preamble.header();
        if (header.field() == Field.COMPLEX && !type.isComplex()) {
            throw tokens.error(preamble.bannerLine(), "the matrix is complex, so it cannot be read as " + type);
        }
    }

    static <T extends Scalar> SparseMatrix<T> readSparse(Tokens tokens, ElementType<T> type) throws IOException {
        MatrixReader<T> reader = new MatrixReader<>(tokens, type);
        try {
            return reader.sparse();
        } catch (OutOfMemoryError e) {
            throw reader.heapIsFull();
        }
    }

    static <T extends Scalar> Operand<T> readDense(Path file, ElementType<T> type) throws IOException {
        try (Tokens tokens = Tokens.open(file)) {
            MatrixReader<T> reader = new MatrixReader<>(tokens, type);
            try {
                return reader.dense();
            } catch (OutOfMemoryError e) {
                throw reader.heapIsFull();
            }
        }
    }

    private SparseMatrix<T> sparse() throws IOException {
        Entries entries = canonicalEntries();
        int[] rows = new int[entries.count()];
        int[] columns = new int[entries.count()];
        Arrays.setAll(rows, entries::row);
        Arrays.setAll(columns, entries::column);
        SparsePattern pattern = SparsePattern.ofTriplets(header.rows(), header.columns(), rows, columns);
        return SparseMatrix.of(pattern, buffer(entries.values()));
    }

    private Operand<T> dense() throws IOException {
        long size = (long) header.rows() * header.columns();
        requireRoom(size, Double.BYTES * type.parts());
        Entries entries = canonicalEntries();
        double[] values = entries.values();
        if (entries.count() < size) {
            int parts = type.parts();
            values = new double[parts * (int) size];
            for (int k = 0; k < entries.count(); k++) {
                int position = entries.column(k) * header.rows() + entries.row(k);
                System.arraycopy(entries.values(), parts * k, values, parts * position, parts);
            }
        }
        return buffer(values).as(Layout.matrix(header.rows(), header.columns()));
    }

    private Entries canonicalEntries() throws IOException {
        Entries entries = listedEntries();
        if (header.symmetry() != Symmetry.GENERAL) {
            requireRoom(entries.mirroredCount(), bytesPerEntry());
            entries.mirror(header.symmetry());
        }
        entries.sort();
        requireOneOfEachPair(entries);
        entries.sumRepeats();
        return entries;
    }

    private Entries listedEntries() throws IOException {
        requireRoom(header.entries(), bytesPerEntry());
        int promised = (int) header.entries();
        Entries entries = new Entries(header, promised, type.parts());
        int row = firstArrayRow(0) - 1;
        int column = 0;
        while (entries.count() < promised) {
            if (!tokens.nextDataLine()) {
                throw tokens.error("too few entries: the file ends after " + entries.count() + " of the " + promised
                        + " that the size line promises");
            }
            if (header.format() == Format.COORDINATE) {
                row = (int) Numerals.whole(tokens, "row index", 1, header.rows()) - 1;
                column = preamble.vector() ? 0 : (int) Numerals.whole(tokens, "column index", 1, header.columns()) - 1;
            } else if (++row == header.rows()) {
                row = firstArrayRow(++column);
            }
            readValue(entries, row, column);
        }
        if (!tokens.nextDataLine()) {
            return entries;
        }
        if (header.format() == Format.ARRAY && header.symmetry() == Symmetry.SKEW_SYMMETRIC && header.rows() > 0) {
            return withListedDiagonal(entries);
        }
        throw tooManyEntries(promised);
    }

    /** Only its length shows that a skew-symmetric array lists its diagonal, so the values read so far move. */
    private Entries withListedDiagonal(Entries early) throws IOException {
        int order = header.rows();
        int parts = type.parts();
        requireRoom(header.entries() + order, bytesPerEntry());
        Entries entries = new Entries(header, early.count() + order, parts);
        for (int column = 0; column < order; column++) {
            for (int row = column; row < order; row++) {
                int k = entries.count();
                if (k < early.count()) {
                    double re = early.values()[parts * k];
                    double im = early.values()[parts * k + parts - 1];
                    if (row == column && (re != 0 || im != 0)) {
                        throw tooManyEntries(early.count());
                    }
                    entries.add(row, column, re, im);
                } else if (k == early.count() || tokens.nextDataLine()) {
                    readValue(entries, row, column);
                } else {
                    throw tokens.error(
                            "the file ends after " + k + " entries, but a skew-symmetric array of this size has "
                                    + early.count() + ", or " + (early.count() + order) + " with its diagonal");
                }
            }
        }
        if (tokens.nextDataLine()) {
            throw tooManyEntries(entries.count());
        }
        return entries;
    }

    private MatrixMarketException tooManyEntries(int promised) {
        tokens.take();
        return tokens.error(
                "too many entries: " + tokens.quoted() + " follows the " + promised + " that the size line promises");
    }

    private int firstArrayRow(int column) {
        return switch (header.symmetry()) {
            case GENERAL -> 0;
            case SYMMETRIC, HERMITIAN -> column;
            case SKEW_SYMMETRIC -> column + 1;
        };
    }

    private void readValue(Entries entries, int row, int column) throws MatrixMarketException {
        double re = switch (header.field()) {
            case PATTERN -> 1;
            case INTEGER -> integer();
            case REAL, COMPLEX -> Numerals.real(tokens, "value", type);
        };
        double im = header.field() == Field.COMPLEX ? Numerals.real(tokens, "imaginary part", type) : 0;
        if (tokens.hasData()) {
            tokens.take();
            throw tokens.error("the line has the extra field " + tokens.quoted() + "; by the banner, each line holds "
                    + "one entry of " + preamble.fieldsPerEntry());
        }
        if (header.symmetry() == Symmetry.SKEW_SYMMETRIC && row == column && (re != 0 || im != 0)) {
            throw tokens.error("the entry is on the diagonal, which is zero in a skew-symmetric matrix");
        }
        if (header.symmetry() == Symmetry.HERMITIAN && row == column && im != 0 && !Double.isNaN(re)) {
            if (!(Math.abs(im) <= DIAGONAL_ROUNDING * Math.abs(re))) {
                throw tokens.error(
                        "the entry is on the diagonal, which is real in a Hermitian matrix, but its imaginary part is "
                                + tokens.quoted() + "; write 'symmetric' if the other triangle is not conjugated");
            }
            im = 0;
        }
        entries.add(row, column, re, im);
    }

    /** Takes any spelling of a whole number, such as 3.0e+00. It is judged in double, where a float would round it. */
    private double integer() throws MatrixMarketException {
        double value = Numerals.real(tokens, "value", ElementType.FLOAT64);
        if (value != Math.rint(value) || Double.isInfinite(value)) {
            throw tokens.error(
                    "the value is " + tokens.quoted() + ", but the banner's field is integer; write 'real' there");
        }
        if (preamble.unsigned() && (value < 0 || (value > 0 && header.symmetry() == Symmetry.SKEW_SYMMETRIC))) {
            throw tokens.error("the value is " + tokens.quoted()
                    + ", so it or its mirror image is negative, but the banner's field is unsigned");
        }
        if (type.isSinglePrecision() && Float.isInfinite((float) value)) {
            throw Numerals.beyondRange(tokens, "value", type);
        }
        return type.isSinglePrecision() ? (float) value : value;
    }

    // With both A(i, j) and A(j, i) listed, nothing says whether they repeat each other or add up.
    private void requireOneOfEachPair(Entries entries) throws MatrixMarketException {
        int clash = entries.firstClash();
        if (clash >= 0) {
            int row = entries.row(clash) + 1;
            int column = entries.column(clash) + 1;
            throw tokens.error(
                    preamble.bannerLine(),
                    "the banner's symmetry implies one triangle from the other, but both (" + row + ", " + column
                            + ") and (" + column + ", " + row + ") are listed; write 'general' if the file holds the"
                            + " whole matrix");
        }
    }

    // The values, and the indices both as read and in the pattern.
    private int bytesPerEntry() {
        return Double.BYTES * type.parts() + 4 * Integer.BYTES;
    }

    private void requireRoom(long entries, int bytesEach) throws MatrixMarketException {
        int limit = Preamble.MAX_COUNT / type.parts();
        if (entries > limit) {
            throw tokens.error(preamble.sizeLine(), entries + " entries are more than the limit of " + limit);
        }
        long heap = Runtime.getRuntime().maxMemory();
        if (entries * bytesEach > heap) {
            throw tokens.error(
                    preamble.sizeLine(),
                    entries + " entries need at least " + ((entries * bytesEach) >> 20)
                            + " MiB, but the heap's limit is " + (heap >> 20) + " MiB; raise it with -Xmx");
        }
    }

    private MatrixMarketException heapIsFull() {
        return tokens.error(
                preamble.sizeLine(),
                "the matrix does not fit in what is free of the heap's "
                        + (Runtime.getRuntime().maxMemory() >> 20) + " MiB; raise it with -Xmx");
    }

    private Buffer<T> buffer(double[] values) {
        if (!type.isSinglePrecision()) {
            return Buffer.wrap(type, values);
        }
        float[] floats = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            floats[i] = (float) values[i];
        }
        return Buffer.wrap(type, floats);
    }
}
