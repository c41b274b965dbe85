package dev.ladder.cli.bench.problems.block;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.Form;
import dev.ladder.cli.bench.harness.HostArray;
import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Scalar;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;

/** What geblttrf and geblttrs share: a batch of block tridiagonal matrices with heavy diagonals. */
abstract class BlockProblem<T extends Scalar> implements Problem {
    final Setup<T> setup;
    final int nb;
    final int nblocks;
    final int count;
    final Blocks<T> a;
    final Blocks<T> b;
    final Blocks<T> c;

    /** {@code factors} makes the arrays B and C. */
    BlockProblem(Setup<T> setup, Supplier<Data<T>> factors) {
        this.setup = setup;
        this.nb = setup.flags().required("nb");
        this.nblocks = setup.flags().required("nblocks");
        this.count = setup.members();
        long columns = (long) nb * nblocks;
        this.a = new Blocks<>(setup, "A", setup.input(), nb, columns);
        this.b = new Blocks<>(setup, "B", factors.get(), nb, columns);
        this.c = new Blocks<>(setup, "C", factors.get(), nb, columns);
    }

    final Map<String, Object> columns(Map<String, Object> moreSizes, List<Blocks<T>> arrays) {
        Map<String, Object> columns = Problem.columns(List.of("nb", "nblocks"), nb, nblocks);
        columns.putAll(moreSizes);
        arrays.forEach(blocks -> blocks.addColumns(columns));
        if (setup.form() != Form.SINGLE) {
            columns.put("batch_c", count);
        }
        return columns;
    }

    final void generateMatrices(Random random) {
        a.define(nb, nb * (nblocks - 1L)).fill(random, -3, 6);
        c.define(nb, nb * (nblocks - 1L)).fill(random, -3, 6);
        HostArray diagonal = b.define(nb, (long) nb * nblocks).fill(random, -3, 6);
        for (int member = 0; member < count; member++) {
            for (int column = 0; column < nb * nblocks; column++) {
                int position = diagonal.at(member, column % nb, column);
                diagonal.set(position, Math.max(400, 8 * nb) + random.nextInt(1, 11), diagonal.im(position));
            }
        }
    }

    final PlainBlockThomas plain(int member) {
        return new PlainBlockThomas(nb, nblocks, a.data.host(), b.data.host(), c.data.host(), member);
    }

    @Override
    public boolean isEmpty() {
        return nb == 0 || nblocks == 0 || count == 0;
    }

    @Override
    public final double tolerance() {
        return Math.max(nb, 8);
    }
}
