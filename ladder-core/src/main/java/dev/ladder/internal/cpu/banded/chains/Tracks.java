package dev.ladder.internal.cpu.banded.chains;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Stretch;
import dev.ladder.internal.memory.Memory;
import java.util.List;

/** The tracks of some systems. Where a diagonal has no entry, that of the identity stands in, so loops need no end cases. */
final class Tracks {
    /** Zero and one in each type. */
    private static final Memory DOUBLE_CONSTANTS = Memory.of(new double[] {0, 0, 1, 0});

    private static final Memory FLOAT_CONSTANTS = Memory.of(new float[] {0, 0, 1, 0});

    /** Those of the diagonals, then that of x, as {@link #aim} last chose them. */
    final Track[] current;

    final Track side;
    final boolean plain;

    /** Whether all differ only in their memory. */
    final boolean alike;

    private final Track[] given;
    private final Stretch[] stretches;
    private final Track zeros;
    private final Track ones;

    Tracks(ElementType<?> type, List<BandSource.Part> parts, Lines x, int line, int spacing) {
        Memory constants = type.isSinglePrecision() ? FLOAT_CONSTANTS : DOUBLE_CONSTANTS;
        this.zeros = new Track(constants, 0, 0);
        this.ones = new Track(constants, 2 / type.parts(), 0);
        this.side = new Track(x, line, 0, spacing);
        this.given = new Track[parts.size()];
        this.stretches = new Stretch[given.length];
        this.current = new Track[given.length + 1];
        current[given.length] = side;
        boolean allPlain = side.memory.isPlain();
        boolean allAlike = true;
        for (int i = 0; i < given.length; i++) {
            BandSource.Part part = parts.get(i);
            given[i] = new Track(part.diagonal(), line, part.shift(), spacing);
            stretches[i] = part.stretch();
            allPlain &= given[i].memory.isPlain();
            allAlike &= given[i].hasPlacesOf(side);
        }
        this.plain = allPlain;
        this.alike = allAlike;
    }

    /** Chooses the tracks for a row, and returns up to which row they serve, or the limit. */
    int aim(int row, int limit) {
        int end = limit;
        for (int i = 0; i < given.length; i++) {
            int first = stretches[i].row();
            int after = first + stretches[i].length();
            current[i] = row >= first && row < after ? given[i] : i == given.length / 2 ? ones : zeros;
            end = row < after ? Math.min(end, row < first ? first : after) : end;
        }
        return end;
    }

    void advance(int lines) {
        side.advance(lines);
        for (Track track : given) {
            track.advance(lines);
        }
    }
}
