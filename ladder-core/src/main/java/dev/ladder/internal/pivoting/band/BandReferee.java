package dev.ladder.internal.pivoting.band;

import dev.ladder.internal.backend.Referee;
import java.util.function.IntFunction;

/** Reads a matrix only when a kernel doubts it. */
public record BandReferee<T>(IntFunction<HostBand> matrices, boolean allowsSingular) implements Referee<T> {
    @Override
    public BandRuling<T> examine(int matrix) {
        return BandRuling.on(matrices.apply(matrix), allowsSingular);
    }
}
