package dev.ladder.cli.files;

import dev.ladder.cli.support.Failure;
import dev.ladder.data.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A matrix in a file, whose entries are not yet in memory. */
public interface MatrixInput {
    /**
     * What is known before the entries are read.
     *
     * @param dense whether the file must list its zeros
     * @param form how the file stores the matrix, for people
     */
    record Shape(int rows, int columns, boolean complex, boolean dense, String form) {}

    Shape shape();

    /** Returns the entries in double precision, by column and then by row, with repeats summed. */
    SparseMatrix<?> read(boolean complex) throws IOException;

    /** Opens a file. The {@code variable} names one of its matrices, if it is of a format that holds several. */
    static MatrixInput open(Path path, @Nullable String variable) throws IOException {
        Format format = Format.ofInput(path);
        if (variable != null && format != Format.MATLAB && format != Format.COLLECTION) {
            throw Failure.badInput(path + ": --variable goes with .mat and .tar.gz files");
        }
        return switch (format) {
            case MATRIX_MARKET -> MarketFile.open(path);
            case SCIPY -> ScipyArchive.open(path);
            case MATLAB -> MatlabFile.open(path, variable);
            case COLLECTION -> CollectionArchive.open(path, variable);
            case NUMPY, TEXT ->
                throw Failure.badInput(path + ": a file of this kind is read as right-hand sides, with solve MATRIX -b "
                        + path + "; if it holds a matrix M, convert it with "
                        + "scipy.sparse.save_npz('A.npz', scipy.sparse.csr_array(M))");
        };
    }
}
