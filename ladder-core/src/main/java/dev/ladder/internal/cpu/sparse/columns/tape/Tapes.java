package dev.ladder.internal.cpu.sparse.columns.tape;

import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import org.jspecify.annotations.Nullable;

/** The tapes of one pivot order, which are recorded when first asked for. Cholesky has none. Thread-safe. */
public final class Tapes {
    public final ColumnIndices indices;
    private Tape @Nullable [] tapes;

    public Tapes(ColumnIndices indices) {
        this.indices = indices;
    }

    synchronized Tape[] get() {
        if (tapes == null) {
            tapes = indices.hermitian ? new Tape[0] : TapeRecorder.record(indices);
        }
        return tapes;
    }
}
