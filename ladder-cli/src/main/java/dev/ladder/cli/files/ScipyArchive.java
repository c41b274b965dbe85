package dev.ladder.cli.files;

import dev.ladder.cli.support.Failure;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.function.IOFunction;

/** What {@code scipy.sparse.save_npz} writes: a zip archive of NumPy arrays. */
record ScipyArchive(Path path, String storage, MatrixInput.Shape shape) implements MatrixInput {
    private static final String EXPECTED = "an archive from scipy.sparse.save_npz";

    static MatrixInput open(Path path) {
        try (ZipFile zip = new ZipFile(path.toFile())) {
            if (zip.getEntry("format.npy") == null) {
                throw Failure.badInput(path + ": holds plain arrays, as from numpy.savez, and no sparse matrix; save a "
                        + "matrix M with scipy.sparse.save_npz('A.npz', scipy.sparse.csr_array(M))");
            }
            String storage = checked(path, zip, "format", NumpyArray::word);
            if (!Set.of("csr", "csc", "coo").contains(storage)) {
                throw Failure.badInput(path + ": SciPy's format " + Refusals.quoted(storage)
                        + " is not read; convert the matrix with tocsr() before save_npz");
            }
            int[] size = indices(path, zip, "shape");
            if (size.length != 2) {
                throw Failure.badInput(path + ": a matrix has 2 dimensions, but this array has " + size.length);
            }
            NumpyArray data = header(path, zip, "data");
            boolean complex = data.parts() == 2;
            Refusals.requireRoomForEntries(path, data.count(), complex);
            String form = "SciPy " + storage + (complex ? " complex" : " real");
            return new ScipyArchive(path, storage, new Shape(size[0], size[1], complex, false, form));
        } catch (IOException e) {
            throw Refusals.damaged(path, EXPECTED, e);
        }
    }

    @Override
    public SparseMatrix<?> read(boolean complex) {
        try (ZipFile zip = new ZipFile(path.toFile())) {
            SparsePattern pattern = pattern(zip);
            double[] values = numbers(path, zip, "data");
            int parts = shape.complex() ? 2 : 1;
            // Compressed storage may have spare room after its last entry.
            int needed = pattern.entries() * parts;
            if (values.length < needed || (storage.equals("coo") && values.length > needed)) {
                throw new IOException(
                        "it has " + values.length / parts + " values for " + pattern.entries() + " entries");
            }
            return Triplets.canonical(pattern, values, parts, MarketFile.type(complex));
        } catch (IOException | IllegalArgumentException e) {
            throw Refusals.damaged(path, EXPECTED, e);
        }
    }

    private SparsePattern pattern(ZipFile zip) throws IOException {
        int rows = shape.rows();
        int columns = shape.columns();
        if (storage.equals("coo")) {
            return SparsePattern.ofTriplets(rows, columns, indices(path, zip, "row"), indices(path, zip, "col"));
        }
        int[] pointers = indices(path, zip, "indptr");
        int[] indices = indices(path, zip, "indices");
        return storage.equals("csr")
                ? SparsePattern.ofCsr(rows, columns, pointers, indices)
                : SparsePattern.ofCsc(rows, columns, pointers, indices);
    }

    private static int[] indices(Path path, ZipFile zip, String name) throws IOException {
        double[] numbers = numbers(path, zip, name);
        for (double number : numbers) {
            if (!(number >= 0 && number <= Refusals.MAX_COUNT) || number != Math.rint(number)) {
                throw Failure.badInput(path + ": its array '" + name + "' holds " + number
                        + ", but must hold whole numbers from 0 to " + Refusals.MAX_COUNT);
            }
        }
        return Arrays.stream(numbers).mapToInt(number -> (int) number).toArray();
    }

    private static double[] numbers(Path path, ZipFile zip, String name) throws IOException {
        return checked(path, zip, name, NumpyArray::numbers);
    }

    /** {@link ZipFile} leaves checksums to its caller. */
    private static <T> T checked(Path path, ZipFile zip, String name, IOFunction<NumpyArray, T> reading)
            throws IOException {
        ZipEntry entry = entry(path, zip, name);
        try (CheckedInputStream bytes = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            T content = reading.apply(NumpyArray.open(path, bytes, entry.getSize()));
            if (bytes.getChecksum().getValue() != entry.getCrc()) {
                throw new IOException("the checksum of its array '" + name + "' is wrong");
            }
            return content;
        }
    }

    /** The array's stream is closed with the archive. */
    private static NumpyArray header(Path path, ZipFile zip, String name) throws IOException {
        ZipEntry entry = entry(path, zip, name);
        return NumpyArray.open(path, zip.getInputStream(entry), entry.getSize());
    }

    private static ZipEntry entry(Path path, ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name + ".npy");
        if (entry == null) {
            throw new IOException("its array '" + name + "' is missing");
        }
        Refusals.requireInflatable(path, entry.getSize(), Files.size(path));
        return entry;
    }
}
