package dev.ladder.cli.files;

import dev.ladder.cli.support.Failure;
import dev.ladder.data.SparseMatrix;
import dev.ladder.io.MatrixMarket;
import dev.ladder.io.MatrixMarket.Header;
import dev.ladder.io.MatrixMarketException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code .tar.gz} as the SuiteSparse Matrix Collection packs it: {@code NAME/NAME.mtx}, beside extras such as
 * {@code NAME/NAME_b.mtx}. Nothing is unpacked to disk.
 */
record CollectionArchive(Path path, String member, MatrixInput.Shape shape) implements MatrixInput {
    private static final int BLOCK_BYTES = 1 << 16;

    private interface Visitor {
        void visit(String name, InputStream content, long length) throws IOException;
    }

    static MatrixInput open(Path path, @Nullable String wanted) throws IOException {
        List<String> names = new ArrayList<>();
        List<CollectionArchive> found = new ArrayList<>();
        walk(path, (name, content, length) -> {
            names.add(name);
            if (wanted == null ? isMainMatrix(name) : ("/" + name).endsWith("/" + wanted)) {
                Header header = MatrixMarket.readHeader(content, length, path);
                Shape shape = MarketFile.shapeOf(header, Refusals.printable(name) + ", ");
                Refusals.requireRoomForEntries(path, header.entries(), shape.complex());
                found.add(new CollectionArchive(path, name, shape));
            }
        });
        if (found.size() == 1) {
            return found.getFirst();
        }
        List<String> matrices =
                names.stream().filter(CollectionArchive::isMatrix).toList();
        if (!matrices.isEmpty()) {
            throw Failure.badInput(
                    path + ": " + (found.isEmpty() && wanted != null ? "has no member " + wanted + "; " : "")
                            + "choose a matrix with --variable: " + Refusals.printable(String.join(", ", matrices)));
        }
        for (String name : names) {
            String unread = Format.unread(name);
            if (unread != null) {
                throw Failure.badInput(path + ": holds " + Refusals.quoted(name) + ", but " + unread);
            }
        }
        throw Failure.badInput(path + ": holds no Matrix Market file, whose name ends in .mtx");
    }

    /** macOS adds a member ._NAME for each file. */
    private static boolean isMatrix(String name) {
        return Format.extension(name).equals("mtx") && !("/" + name).contains("/._");
    }

    private static boolean isMainMatrix(String name) {
        return isMatrix(name) && !name.matches("(.*/)?([^/]+)/\\2_[^/]*");
    }

    @Override
    public SparseMatrix<?> read(boolean complex) throws IOException {
        List<SparseMatrix<?>> matrices = new ArrayList<>();
        walk(path, (name, content, length) -> {
            if (name.equals(member)) {
                matrices.add(MatrixMarket.readSparse(content, length, path, MarketFile.type(complex)));
            }
        });
        return matrices.getFirst();
    }

    private static void walk(Path path, Visitor visitor) throws IOException {
        String name = "";
        try (InputStream bytes = Files.newInputStream(path);
                InputStream inflated = new GZIPInputStream(bytes, BLOCK_BYTES);
                TarArchiveInputStream tar = new TarArchiveInputStream(inflated)) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                name = entry.getName();
                Refusals.requireInflatable(path, entry.getRealSize(), Files.size(path));
                if (entry.isFile()) {
                    visitor.visit(name, tar, entry.getRealSize());
                }
            }
            // The checksum comes last.
            inflated.transferTo(OutputStream.nullOutputStream());
        } catch (MatrixMarketException e) {
            throw Failure.badInput(path + ": " + Refusals.printable(name) + ", line " + e.line() + ": " + e.problem());
        } catch (IOException e) {
            throw Refusals.damaged(path, "a gzip-compressed tar archive", e);
        }
    }
}
