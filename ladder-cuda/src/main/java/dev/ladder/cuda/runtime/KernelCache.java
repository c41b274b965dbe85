package dev.ladder.cuda.runtime;

import dev.ladder.cuda.driver.Binary;
import dev.ladder.cuda.driver.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Compiled kernels on disk, named by the hash of all that went into them. An entry appears by an atomic rename and
 * starts with the hash of its contents, so a damaged one is compiled again and concurrent writers do no harm.
 */
record KernelCache(Path folder) {
    private static final int HASH_BYTES = 32;
    private static final System.Logger LOG = System.getLogger("dev.ladder.cuda");

    static KernelCache ofUser() {
        String chosen = System.getenv("LADDER_CACHE");
        return new KernelCache(
                chosen != null ? Path.of(chosen) : Path.of(System.getProperty("user.home"), ".cache", "ladder"));
    }

    Binary get(String compilerVersion, Source source, Supplier<Binary> compiler) {
        String key = compilerVersion + source;
        Path file = folder.resolve(HexFormat.of().formatHex(hash(key.getBytes(StandardCharsets.UTF_8))) + ".kernel");
        return read(file).orElseGet(() -> {
            Binary binary = compiler.get();
            write(file, binary);
            return binary;
        });
    }

    private static Optional<Binary> read(Path file) {
        byte[] entry;
        try {
            entry = Files.readAllBytes(file);
        } catch (IOException _) {
            return Optional.empty();
        }
        byte[] contents = Arrays.copyOfRange(entry, Math.min(HASH_BYTES, entry.length), entry.length);
        if (contents.length == 0 || !Arrays.equals(hash(contents), Arrays.copyOf(entry, HASH_BYTES))) {
            return Optional.empty();
        }
        ByteBuffer fields = ByteBuffer.wrap(contents);
        byte[] symbol = new byte[fields.getInt()];
        byte[] code = new byte[fields.remaining() - symbol.length];
        fields.get(symbol).get(code);
        return Optional.of(new Binary(new String(symbol, StandardCharsets.UTF_8), code));
    }

    private void write(Path file, Binary binary) {
        byte[] symbol = binary.symbol().getBytes(StandardCharsets.UTF_8);
        byte[] contents = new byte[Integer.BYTES + symbol.length + binary.code().length];
        ByteBuffer.wrap(contents).putInt(symbol.length).put(symbol).put(binary.code());
        byte[] entry = new byte[HASH_BYTES + contents.length];
        ByteBuffer.wrap(entry).put(hash(contents)).put(contents);
        try {
            Path draft = Files.createTempFile(Files.createDirectories(folder), null, null);
            try {
                Files.move(Files.write(draft, entry), file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "cannot cache a kernel in " + folder, e);
        }
    }

    private static byte[] hash(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}
