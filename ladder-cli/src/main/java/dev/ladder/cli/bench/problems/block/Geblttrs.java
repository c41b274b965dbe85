package dev.ladder.cli.bench.problems.block;

import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.RocSolver;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** geblttrs_npvt, on factors that the plain reference made. */
public final class Geblttrs<T extends Scalar> extends BlockProblem<T> {
    private final int nrhs;
    private final Blocks<T> x;

    public Geblttrs(Setup<T> setup) {
        super(setup, setup::input);
        this.nrhs = setup.flags().required("nrhs");
        this.x = new Blocks<>(setup, "X", setup.output(), nb, (long) nrhs * nblocks);
    }

    @Override
    public Map<String, Object> columns() {
        return columns(Map.of("nrhs", nrhs), List.of(a, b, c, x));
    }

    @Override
    public boolean isEmpty() {
        return super.isEmpty() || nrhs == 0;
    }

    @Override
    public void generate(int variant, Random random) {
        generateMatrices(random);
        boolean shared = b.stride == 0 || c.stride == 0;
        IntStream.range(0, shared ? 1 : count).forEach(member -> plain(member).factor());
        x.define(nb, (long) nrhs * nblocks).fill(random, 1, 10);
    }

    @Override
    public Status call(Handle handle) {
        return switch (setup.form()) {
            case SINGLE ->
                RocSolver.geblttrs_npvt(
                        handle,
                        nb,
                        nblocks,
                        nrhs,
                        a.buffer(),
                        a.ld,
                        b.buffer(),
                        b.ld,
                        c.buffer(),
                        c.ld,
                        x.buffer(),
                        x.ld);
            case BATCHED ->
                RocSolver.geblttrs_npvt_batched(
                        handle,
                        nb,
                        nblocks,
                        nrhs,
                        a.members(),
                        a.ld,
                        b.members(),
                        b.ld,
                        c.members(),
                        c.ld,
                        x.members(),
                        x.ld,
                        count);
            case STRIDED ->
                RocSolver.geblttrs_npvt_strided_batched(
                        handle,
                        nb,
                        nblocks,
                        nrhs,
                        a.buffer(),
                        a.ld,
                        a.stride,
                        b.buffer(),
                        b.ld,
                        b.stride,
                        c.buffer(),
                        c.ld,
                        c.stride,
                        x.buffer(),
                        x.ld,
                        x.stride,
                        count);
            case INTERLEAVED ->
                RocSolver.geblttrs_npvt_interleaved_batched(
                        handle,
                        nb,
                        nblocks,
                        nrhs,
                        a.buffer(),
                        a.inc,
                        a.ld,
                        a.stride,
                        b.buffer(),
                        b.inc,
                        b.ld,
                        b.stride,
                        c.buffer(),
                        c.inc,
                        c.ld,
                        c.stride,
                        x.buffer(),
                        x.inc,
                        x.ld,
                        x.stride,
                        count);
        };
    }

    @Override
    public Optional<Runnable> reference() {
        return Optional.of(() ->
                IntStream.range(0, count).forEach(member -> plain(member).solve(x.data.host(), nrhs)));
    }
}
