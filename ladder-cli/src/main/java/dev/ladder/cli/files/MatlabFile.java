package dev.ladder.cli.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ladder.cli.support.Failure;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import us.hebi.matlab.mat.format.Mat5Reader.EntryHeader;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Sparse;
import us.hebi.matlab.mat.types.Struct;

/** A sparse variable in a MAT-file of version 5, 6 or 7. Its name may go on with a struct's fields, after dots. */
record MatlabFile(Path path, String variable, MatrixInput.Shape shape, boolean logical) implements MatrixInput {
    private static final String EXPECTED = "a MAT-file";
    private static final String COLLECTION_MATRIX = "Problem.A";

    static MatrixInput open(Path path, @Nullable String wanted) throws IOException {
        requireVersion5(path);
        try {
            List<EntryHeader> headers = MatlabReader.headers(path);
            String variable = wanted == null ? onlyMatrix(path, headers) : wanted;
            for (EntryHeader header : headers) {
                if (header.getName().equals(variable) && header.getType() == MatlabType.Sparse) {
                    Refusals.requireRoomForEntries(path, header.getNzMax(), header.isComplex());
                    return of(path, variable, header.getDimensions(), header.isComplex(), header.isLogical());
                }
            }
            Sparse matrix = load(path, variable);
            return of(path, variable, matrix.getDimensions(), matrix.isComplex(), matrix.isLogical());
        } catch (IOException e) {
            throw Refusals.damaged(path, EXPECTED, e);
        }
    }

    private static MatlabFile of(Path path, String variable, int[] size, boolean complex, boolean logical) {
        String form = "MATLAB variable " + Refusals.printable(variable) + (complex ? ", complex" : ", real");
        return new MatlabFile(path, variable, new Shape(size[0], size[1], complex, false, form), logical);
    }

    private static void requireVersion5(Path path) throws IOException {
        try (InputStream bytes = Files.newInputStream(path)) {
            String start = new String(bytes.readNBytes(32), ISO_8859_1);
            if (!start.startsWith("MATLAB 5.0")) {
                String what = start.startsWith("MATLAB 7.3")
                        ? "MAT-files of version 7.3, which are HDF5, are not read"
                        : start.contains("Octave")
                                ? "Octave's own formats are not read"
                                : "is no MAT-file of version 5, 6 or 7";
                throw Failure.badInput(path + ": " + what
                        + "; in MATLAB or Octave, save('A.mat', 'A', '-v7') writes one that is read");
            }
        }
    }

    private static String onlyMatrix(Path path, List<EntryHeader> headers) {
        List<String> names = new ArrayList<>();
        for (EntryHeader header : headers) {
            if (header.getType() == MatlabType.Sparse) {
                names.add(header.getName());
            } else if (header.getType() == MatlabType.Structure
                    && header.getName().equals("Problem")) {
                names.add(COLLECTION_MATRIX);
            }
        }
        if (names.isEmpty()) {
            throw Failure.badInput(path + ": has no sparse variable; save a full matrix as sparse(A), or name a "
                    + "struct's field with --variable NAME.FIELD");
        }
        if (names.size() > 1) {
            throw Failure.badInput(path + ": has several sparse matrices; choose one with --variable: "
                    + Refusals.printable(String.join(", ", names)));
        }
        return names.getFirst();
    }

    private static Sparse load(Path path, String variable) throws IOException {
        List<String> names = List.of(variable.split("\\.", -1));
        Array array = MatlabReader.variable(path, names.getFirst());
        for (String field : names.subList(1, names.size())) {
            array = array instanceof Struct struct
                            && struct.getNumElements() == 1
                            && struct.getFieldNames().contains(field)
                    ? struct.<Array>get(field)
                    : null;
        }
        if (array == null) {
            List<String> present = MatlabReader.headers(path).stream()
                    .map(EntryHeader::getName)
                    .toList();
            throw Failure.badInput(path + ": has no variable " + variable + "; its variables are "
                    + Refusals.printable(String.join(", ", present)));
        }
        if (!(array instanceof Sparse matrix)) {
            throw Failure.badInput(
                    path + ": " + variable + " is not a sparse matrix; save a full one as sparse(" + variable + ")");
        }
        return matrix;
    }

    @Override
    public SparseMatrix<?> read(boolean complex) {
        try {
            IntStream.Builder rows = IntStream.builder();
            IntStream.Builder columns = IntStream.builder();
            DoubleStream.Builder values = DoubleStream.builder();
            load(path, variable).forEach((row, column, re, im) -> {
                rows.add(row);
                columns.add(column);
                values.add(re);
                if (complex) {
                    values.add(im);
                }
            });
            SparsePattern pattern = SparsePattern.ofTriplets(
                    shape.rows(),
                    shape.columns(),
                    rows.build().toArray(),
                    columns.build().toArray());
            return Triplets.canonical(pattern, values.build().toArray(), complex ? 2 : 1, MarketFile.type(complex));
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            if (logical) {
                // MATLAB stores these values as bytes under the tag of doubles, which MFL takes at its word.
                throw Failure.badInput(
                        path + ": " + Refusals.printable(variable) + " is a logical matrix, whose values "
                                + "cannot be read; save it as double(" + Refusals.printable(variable) + ")");
            }
            throw Refusals.damaged(path, EXPECTED, e);
        }
    }
}
