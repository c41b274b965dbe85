package dev.ladder.cli.bench.problems.block;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.HostArray;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.RocSolver;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** geblttrf_npvt. With {@code --singular 1}, three members get zero columns, and info must name the first. */
public final class Geblttrf<T extends Scalar> extends BlockProblem<T> {
    private final Data<Int32> info;

    public Geblttrf(Setup<T> setup) {
        super(setup, setup::output);
        this.info = setup.workbench().output(ElementType.INT32);
    }

    @Override
    public Map<String, Object> columns() {
        return columns(Map.of(), List.of(a, b, c));
    }

    @Override
    public void generate(int variant, Random random) {
        generateMatrices(random);
        info.define(Layout.vector(count)).fill(random, -9, -5);
        if (setup.flags().get("singular", 0) != 0) {
            int n = nb * nblocks;
            for (int member : List.of(count / 4, count / 2, count - 1)) {
                List.of(n / 4, n / 2, n - 1).forEach(column -> zeroColumn(member, (column + member) % n));
                b.data.markUnspecified(member);
                c.data.markUnspecified(member);
            }
        }
    }

    private void zeroColumn(int member, int column) {
        zero(b.data.host(), member, column);
        if (column >= nb) {
            zero(c.data.host(), member, column - nb);
        }
        if (column < nb * (nblocks - 1)) {
            zero(a.data.host(), member, column);
        }
    }

    private void zero(HostArray blocks, int member, int column) {
        IntStream.range(0, nb).forEach(row -> blocks.set(blocks.at(member, row, column), 0));
    }

    @Override
    public Status call(Handle handle) {
        return switch (setup.form()) {
            case SINGLE ->
                RocSolver.geblttrf_npvt(
                        handle, nb, nblocks, a.buffer(), a.ld, b.buffer(), b.ld, c.buffer(), c.ld, info.buffer());
            case BATCHED ->
                RocSolver.geblttrf_npvt_batched(
                        handle,
                        nb,
                        nblocks,
                        a.members(),
                        a.ld,
                        b.members(),
                        b.ld,
                        c.members(),
                        c.ld,
                        info.buffer(),
                        count);
            case STRIDED ->
                RocSolver.geblttrf_npvt_strided_batched(
                        handle,
                        nb,
                        nblocks,
                        a.buffer(),
                        a.ld,
                        a.stride,
                        b.buffer(),
                        b.ld,
                        b.stride,
                        c.buffer(),
                        c.ld,
                        c.stride,
                        info.buffer(),
                        count);
            case INTERLEAVED ->
                RocSolver.geblttrf_npvt_interleaved_batched(
                        handle,
                        nb,
                        nblocks,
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
                        info.buffer(),
                        count);
        };
    }

    @Override
    public Optional<Runnable> reference() {
        return Optional.of(() -> IntStream.range(0, count)
                .forEach(member -> info.host().set(member, plain(member).factor())));
    }
}
