package dev.ladder.cli.files;

import dev.ladder.cli.support.Failure;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.io.MatrixMarket;
import dev.ladder.io.MatrixMarket.Header;
import dev.ladder.io.MatrixMarketException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** A Matrix Market file. */
record MarketFile(Path path, MatrixInput.Shape shape) implements MatrixInput {
    static MarketFile open(Path path) throws IOException {
        try {
            return new MarketFile(path, shapeOf(MatrixMarket.readHeader(path), ""));
        } catch (MatrixMarketException e) {
            if (e.problem().startsWith("the banner is missing")) {
                throw Failure.badInput(e.getMessage() + ". Other formats need their extension: .npz, .mat or .tar.gz "
                        + "for a matrix, and .npy, .csv or .txt for right-hand sides");
            }
            throw e;
        }
    }

    static Shape shapeOf(Header header, String place) {
        String form = header.format() + " " + header.field() + " " + header.symmetry();
        return new Shape(
                header.rows(),
                header.columns(),
                header.field() == MatrixMarket.Field.COMPLEX,
                header.format() == MatrixMarket.Format.ARRAY,
                place + form.toLowerCase(Locale.ROOT).replace('_', '-'));
    }

    static ElementType<? extends Scalar> type(boolean complex) {
        return complex ? ElementType.COMPLEX128 : ElementType.FLOAT64;
    }

    @Override
    public SparseMatrix<?> read(boolean complex) throws IOException {
        return MatrixMarket.readSparse(path, type(complex));
    }

    Columns readColumns() throws IOException {
        ElementType<? extends Scalar> type = type(shape.complex());
        double[] values = MatrixMarket.readDense(path, type).buffer(0).toDoubleArray();
        return new Columns(shape.rows(), shape.columns(), type.parts(), values);
    }
}
