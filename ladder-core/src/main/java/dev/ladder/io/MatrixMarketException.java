package dev.ladder.io;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file is broken, ambiguous or too large. The message reads {@code FILE, line N: PROBLEM}. Immutable. */
public final class MatrixMarketException extends IOException {
    private static final long serialVersionUID = 1;

    /** The file's path as the caller gave it. */
    private final String file;
    /** The line at fault. */
    private final long line;
    /** What is wrong there. */
    private final String problem;

    MatrixMarketException(Path file, long line, String problem, @Nullable Throwable cause) {
        super(file + ", line " + line + ": " + problem, cause);
        this.file = file.toString();
        this.line = line;
        this.problem = problem;
    }

    /** Returns the file's path as the caller gave it. */
    public String file() {
        return file;
    }

    /** Returns the line at fault, counted from 1. */
    public long line() {
        return line;
    }

    /** Returns what is wrong, for people, without the file and line. */
    public String problem() {
        return problem;
    }
}
