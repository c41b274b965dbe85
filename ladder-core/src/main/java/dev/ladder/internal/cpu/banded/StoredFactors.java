package dev.ladder.internal.cpu.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedKernels;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;

/** The factored bands of a batch's strips, or of its one matrix. Solves only read them. */
final class StoredFactors<T> implements BandedKernels.Factors<T> {
    private final Cpu cpu;
    private final Banding banding;
    private final Strips strips;
    private volatile Band[] bands;

    StoredFactors(Cpu cpu, Banding banding, Strips strips, Band[] bands) {
        this.cpu = cpu;
        this.banding = banding;
        this.strips = strips;
        this.bands = bands;
    }

    @Override
    public void solve(Operand<T> x, Buffer<Int32> codes) {
        Sweep sweep = new Sweep(cpu, banding, new Outcomes(codes), Operands.isShareable(x));
        if (strips.lines() == 1) {
            sweep.solveAll(bands[0], x);
        } else {
            sweep.solveMembers(strips, bands, x);
        }
    }

    @Override
    public void close() {
        bands = new Band[0];
    }
}
