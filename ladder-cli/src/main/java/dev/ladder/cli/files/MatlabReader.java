package dev.ladder.cli.files;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5Reader.EntryHeader;
import us.hebi.matlab.mat.types.AbstractSource;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;

/**
 * One pass of MFL over a MAT-file, which loads at most one variable. MFL's own sources stop before a variable's
 * checksum, and its own allocator believes any size.
 */
final class MatlabReader extends AbstractSource implements BufferAllocator {
    private static final int BLOCK_BYTES = 1 << 13;

    private final Path path;
    private final long fileBytes;
    private final BoundedInputStream counted;
    private final List<EntryHeader> headers = new ArrayList<>();
    private long allocated;
    private boolean loading;

    private MatlabReader(Path path) throws IOException {
        super(BLOCK_BYTES);
        this.path = path;
        this.fileBytes = Files.size(path);
        this.counted = BoundedInputStream.builder()
                .setInputStream(new BufferedInputStream(Files.newInputStream(path)))
                .get();
    }

    static List<EntryHeader> headers(Path path) throws IOException {
        try (MatlabReader reader = new MatlabReader(path)) {
            reader.load(null);
            return reader.headers;
        }
    }

    static @Nullable Array variable(Path path, String name) throws IOException {
        try (MatlabReader reader = new MatlabReader(path)) {
            for (MatFile.Entry entry : reader.load(name).getEntries()) {
                if (entry.getName().equals(name)) {
                    return entry.getValue();
                }
            }
            return null;
        }
    }

    private MatFile load(@Nullable String name) throws IOException {
        return Mat5.newReader(this)
                .setBufferAllocator(this)
                .disableSubsystemProcessing()
                .setEntryFilter(header -> {
                    headers.add(header);
                    loading = header.getName().equals(name);
                    return loading;
                })
                .readMat();
    }

    @Override
    public ByteBuffer allocate(int bytes) {
        // After a refusal, the rest of the variable is not to be inflated for its checksum.
        boolean wasLoading = loading;
        loading = false;
        allocated += Integer.toUnsignedLong(bytes);
        Refusals.requireInflatable(path, allocated, fileBytes);
        Refusals.requireHeap(path, allocated);
        ByteBuffer buffer = ByteBuffer.allocate(bytes);
        loading = wasLoading;
        return buffer;
    }

    @Override
    public void release(ByteBuffer buffer) {}

    @Override
    public Source readInflated(int bytes, int bufferBytes) throws IOException {
        InputStream inflated = new InflaterInputStream(readBytesAsStream(bytes)) {
            @Override
            public void close() throws IOException {
                if (loading) {
                    transferTo(OutputStream.nullOutputStream());
                }
                super.close();
            }
        };
        return Sources.wrapInputStream(inflated, BLOCK_BYTES).order(order());
    }

    @Override
    protected InputStream readBytesAsStream(long bytes) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(counted)
                .setMaxCount(bytes)
                .setPropagateClose(false)
                .get();
    }

    @Override
    public void readBytes(byte[] buffer, int offset, int length) throws IOException {
        new DataInputStream(counted).readFully(buffer, offset, length);
    }

    @Override
    public void skip(long bytes) throws IOException {
        counted.skipNBytes(bytes);
    }

    @Override
    public long getPosition() {
        return counted.getCount();
    }

    @Override
    public boolean isMutatedByChildren() {
        return true;
    }

    @Override
    public void close() throws IOException {
        counted.close();
    }
}
