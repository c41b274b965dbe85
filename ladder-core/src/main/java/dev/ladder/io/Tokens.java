package dev.ladder.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * A file as lines of blank-separated tokens. It stays in bytes: all that matters is ASCII, and comments are skipped
 * undecoded. Lines end with LF, CRLF or CR.
 */
final class Tokens implements Closeable {
    static final int MAX_LINE_BYTES = 1 << 20;
    private static final int BLOCK_BYTES = 1 << 16;
    private static final int MAX_DEFLATE_RATIO = 1032;
    private static final int MAX_QUOTED_LENGTH = 60;

    private final Path file;
    private final InputStream input;
    private final long capacity;

    // Whole lines lie before `limit`, so a scan needs no other stop than a line end. A partial one runs up to `filled`.
    private byte[] bytes = new byte[BLOCK_BYTES];
    private int position;
    private int limit;
    private int filled;
    private int start;
    private long line;
    private boolean afterCarriageReturn;
    private boolean inLine;

    private Tokens(Path file, InputStream input, long capacity) {
        this.file = file;
        this.input = input;
        this.capacity = capacity;
    }

    static Tokens open(Path file) throws IOException {
        long size = Files.isRegularFile(file) ? Files.size(file) : Long.MAX_VALUE / MAX_DEFLATE_RATIO;
        InputStream input = Files.newInputStream(file);
        if (!isGzip(file)) {
            return new Tokens(file, input, size);
        }
        try {
            return new Tokens(file, new GZIPInputStream(input, BLOCK_BYTES), size * MAX_DEFLATE_RATIO);
        } catch (IOException e) {
            input.close();
            throw unreadable(file, 1, e);
        }
    }

    /** Returns the tokens of a stream of at most {@code length} bytes, which messages call {@code name}. */
    static Tokens of(InputStream text, long length, Path name) {
        return new Tokens(name, text, length);
    }

    static boolean isGzip(Path file) {
        String name = file.toString();
        return name.regionMatches(true, name.length() - 3, ".gz", 0, 3);
    }

    /** Returns an upper bound on the bytes of text in the file. */
    long capacity() {
        return capacity;
    }

    /** Moves to the next line, if there is one. */
    boolean nextLine() throws IOException {
        if (inLine) {
            while (!isLineEnd(bytes[position])) {
                position++;
            }
            afterCarriageReturn = bytes[position++] == '\r';
        }
        inLine = position < limit || fill();
        if (inLine && afterCarriageReturn && bytes[position] == '\n') {
            position++;
            inLine = position < limit || fill();
        }
        if (inLine) {
            line++;
        }
        return inLine;
    }

    /** Moves to the next line that is neither blank nor a comment, if there is one. */
    boolean nextDataLine() throws IOException {
        while (nextLine()) {
            if (hasData()) {
                return true;
            }
        }
        return false;
    }

    /** Skips blanks, and returns whether this line has another token before any comment. */
    boolean hasData() {
        return hasToken() && bytes[position] != '%';
    }

    /** Skips blanks, and returns whether this line has another token. */
    boolean hasToken() {
        byte[] text = bytes;
        int at = position;
        while (text[at] == ' ' || text[at] == '\t') {
            at++;
        }
        position = at;
        return !isLineEnd(text[at]);
    }

    /** Takes the token that {@link #hasToken} found. */
    void take() {
        takeThrough(position);
    }

    /** Like {@link #take}, for a caller that has itself scanned the token up to {@code scanned}. */
    void takeThrough(int scanned) {
        byte[] text = bytes;
        int at = scanned;
        start = position;
        while (text[at] > ' ' || !(text[at] == ' ' || text[at] == '\t' || isLineEnd(text[at]))) {
            at++;
        }
        position = at;
    }

    byte[] bytes() {
        return bytes;
    }

    /** Returns where the last token ended or, after {@link #hasToken}, where the next one starts. */
    int position() {
        return position;
    }

    String text() {
        return new String(bytes, start, position - start, UTF_8);
    }

    /** Returns the token for a message: shortened, and with all but printable ASCII escaped. */
    String quoted() {
        StringBuilder quoted = new StringBuilder("'");
        for (int i = start; i < position && quoted.length() <= MAX_QUOTED_LENGTH; i++) {
            quoted.append(bytes[i] >= ' ' && bytes[i] <= '~' ? (char) bytes[i] : "\\x%02X".formatted(bytes[i]));
        }
        return quoted.append(quoted.length() > MAX_QUOTED_LENGTH ? "...'" : "'").toString();
    }

    long line() {
        return Math.max(line, 1);
    }

    MatrixMarketException error(String problem) {
        return error(line(), problem);
    }

    MatrixMarketException error(long atLine, String problem) {
        return new MatrixMarketException(file, atLine, problem, null);
    }

    private static boolean isLineEnd(byte b) {
        return b == '\n' || b == '\r';
    }

    /** Reads until the buffer holds a whole line, and returns false at the end of the file. */
    private boolean fill() throws IOException {
        filled -= limit;
        System.arraycopy(bytes, limit, bytes, 0, filled);
        position = 0;
        limit = 0;
        while (limit == 0) {
            if (filled > MAX_LINE_BYTES) {
                throw error(line + 1, "the line is longer than the limit of " + MAX_LINE_BYTES + " bytes");
            }
            if (filled == bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.min(2 * filled, MAX_LINE_BYTES + 1));
            }
            int count = read();
            if (count < 0) {
                if (filled == 0) {
                    return false;
                }
                bytes[filled] = '\n';
                count = 1;
            }
            int end = filled + count;
            while (end > filled && !isLineEnd(bytes[end - 1])) {
                end--;
            }
            limit = end > filled ? end : 0;
            filled += count;
        }
        return true;
    }

    private int read() throws MatrixMarketException {
        try {
            return input.read(bytes, filled, bytes.length - filled);
        } catch (IOException e) {
            throw unreadable(file, line + 1, e);
        }
    }

    private static MatrixMarketException unreadable(Path file, long line, IOException cause) {
        String problem = switch (cause) {
            case EOFException _ -> "the gzip data is truncated";
            case ZipException _ -> "the name ends in .gz, but the data is not sound gzip: " + cause.getMessage();
            default -> "cannot be read: " + cause.getMessage();
        };
        return new MatrixMarketException(file, line, problem, cause);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
