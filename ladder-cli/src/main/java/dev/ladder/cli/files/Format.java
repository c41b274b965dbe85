package dev.ladder.cli.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ladder.cli.support.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The format that a file's extension stands for, in any letter case. */
enum Format {
    MATRIX_MARKET,
    SCIPY,
    MATLAB,
    COLLECTION,
    NUMPY,
    TEXT;

    private static final int BANNER_BYTES = 1 << 12;

    /** A Matrix Market file is read as one under any name. */
    static Format ofInput(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw Failure.badInput(
                    path + ": is a " + (attributes.isDirectory() ? "folder" : "pipe or device") + ", not a file");
        }
        Format format = byName(path.toString());
        String unread = unread(path.toString());
        if ((format == MATRIX_MARKET && unread == null) || hasBanner(path)) {
            return MATRIX_MARKET;
        }
        if (unread != null) {
            throw Failure.badInput(path + ": " + unread);
        }
        return format;
    }

    static Format ofOutput(Path path) {
        Format format = byName(path.toString());
        if (unread(path.toString()) != null || !format.holdsColumns()) {
            throw Failure.badInput(
                    path + ": solutions are not written in this format; end the name in .mtx, .npy, .csv or .txt");
        }
        return format;
    }

    boolean holdsColumns() {
        return this == MATRIX_MARKET || this == NUMPY || this == TEXT;
    }

    /** Returns the last extension in lower case, with the one before it if the last is {@code .gz}. */
    static String extension(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        int dot = lower.lastIndexOf('.', lower.length() - (lower.endsWith(".gz") ? 4 : 1));
        return dot < 0 ? "" : lower.substring(dot + 1);
    }

    private static Format byName(String name) {
        return switch (extension(name)) {
            case "npz" -> SCIPY;
            case "mat" -> MATLAB;
            case "tar.gz", "tgz" -> COLLECTION;
            case "npy" -> NUMPY;
            case "csv", "tsv", "txt" -> TEXT;
            default -> MATRIX_MARKET;
        };
    }

    /** Returns what to tell the owner of a file in a known format that is not read, or null for any other name. */
    static @Nullable String unread(String name) {
        String extension = extension(name);
        return switch (extension.replace(".gz", "")) {
            case "rb", "hb", "rua", "rsa", "rza", "rra", "cua", "csa", "cha", "cza", "pua", "psa", "iua", "isa" ->
                "Rutherford-Boeing and Harwell-Boeing files are not read; download the matrix in Matrix Market format, "
                        + "or convert a real unsymmetric one with scipy.io.mmwrite('A.mtx', scipy.io.hb_read(FILE))";
            case "h5", "hdf5", "jld2" ->
                "HDF5 files are not read; load the matrix where it was made, and save it as .mtx, .npz or .mat";
            case "xlsx", "xlsm", "xls", "ods" -> "spreadsheet workbooks are not read; save the sheet as .csv";
            case "pkl", "pickle" ->
                "Python pickles are not read; save a matrix with scipy.sparse.save_npz, and a vector with numpy.save";
            case "rds", "rda", "rdata" -> "R data files are not read; save the matrix with Matrix::writeMM";
            case "zip", "7z", "tar", "bz2", "xz", "zst", "npz", "mat", "npy", "csv", "tsv", "txt" ->
                byName(name) == MATRIX_MARKET ? "." + extension + " files are not read; unpack it first" : null;
            default -> null;
        };
    }

    private static boolean hasBanner(Path path) throws IOException {
        try (InputStream bytes = Files.newInputStream(path)) {
            try (InputStream text = extension(path.toString()).endsWith(".gz") ? new GZIPInputStream(bytes) : bytes) {
                return Pattern.compile("(?i)[\\s\\xEF\\xBB\\xBF]*%%?MatrixMarket")
                        .matcher(new String(text.readNBytes(BANNER_BYTES), ISO_8859_1))
                        .lookingAt();
            } catch (IOException e) {
                throw Refusals.damaged(path, "what its name says", e);
            }
        }
    }
}
