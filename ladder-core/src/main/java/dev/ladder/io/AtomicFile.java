package dev.ladder.io;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Replaces a file by writing a sibling and renaming it, so that readers see the old content or all of the new. */
public final class AtomicFile {
    private AtomicFile() {}

    /** What a file is to hold. */
    @FunctionalInterface
    public interface Content {
        /** Writes all of the content. It may close the stream. */
        void writeTo(OutputStream bytes) throws IOException;
    }

    /**
     * Creates or replaces a file, and keeps a symbolic link and the permissions. A failure leaves it as it was. A pipe
     * or device is written to directly.
     *
     * @throws InterruptedIOException if the thread is interrupted before the file is replaced
     */
    public static void replace(Path file, Content content) throws IOException {
        try {
            write(file, content);
        } catch (FileSystemException e) {
            throw e;
        } catch (ClosedChannelException e) {
            // An interrupt closes the channel, so that a later flush fails too.
            IOException failure = Thread.currentThread().isInterrupted()
                    ? new InterruptedIOException(file + ": writing was interrupted, so the file is unchanged")
                    : new IOException(file + ": the stream was written to after it was closed");
            failure.initCause(e);
            throw failure;
        } catch (IOException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    private static void write(Path file, Content content) throws IOException {
        boolean exists = Files.exists(file);
        if (exists && !Files.isRegularFile(file)) {
            // A pipe or device is written to, not replaced.
            try (OutputStream bytes = Files.newOutputStream(file)) {
                content.writeTo(bytes);
            }
            return;
        }
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        if (exists && !Files.isWritable(target)) {
            throw new AccessDeniedException(file.toString(), null, "the file is read-only");
        }
        Path draft = target.resolveSibling(".ladder-" + UUID.randomUUID() + ".tmp");
        try {
            try (OutputStream bytes = create(draft, file)) {
                PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
                if (exists && old != null) {
                    Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
                }
                content.writeTo(bytes);
            }
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                channel.force(false);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    // Errors name the caller's file, not the draft.
    private static OutputStream create(Path draft, Path file) throws IOException {
        try {
            return Channels.newOutputStream(
                    FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
        } catch (NoSuchFileException e) {
            throw new NoSuchFileException(file.toString(), null, "its folder does not exist");
        } catch (AccessDeniedException e) {
            throw new AccessDeniedException(file.toString(), null, "its folder is not writable");
        }
    }
}
