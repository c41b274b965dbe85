package dev.ladder.contract.rocm;

import dev.ladder.data.Layout;
import dev.ladder.rocm.RocSolver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** geblttrf and geblttrs on matrices multiplied out from chosen factors. Each array has strides of its own. */
final class BlockExamples {
    private static final int NRHS = 2;

    private final Example<?> example;
    private final String name;
    private final int nb;
    private final int nblocks;
    private final int count;
    private final Random random = new Random(1);
    private final List<Dense> a = new ArrayList<>();
    private final List<Dense> b = new ArrayList<>();
    private final List<Dense> c = new ArrayList<>();
    private final List<Dense> pivotFactors = new ArrayList<>();
    private final List<Dense> upperFactors = new ArrayList<>();

    private BlockExamples(String name, Example.Bench<?> bench, Routine.Size size) {
        this.example = new Example<>(RocSolver.class, name, bench);
        this.name = name;
        this.nb = size.rows();
        this.nblocks = size.blocks();
        this.count = name.endsWith("batched") ? size.count() : 1;
        for (int block = 0; block < count * nblocks; block++) {
            Dense factors = random(nb, 1.0 / nb);
            IntStream.range(0, nb).forEach(i -> factors.re()[i * (nb + 1)] += 3);
            Dense pivot = factors.productOfTriangles();
            pivotFactors.add(factors);
            b.add(block % nblocks == 0 ? pivot : pivot.plusProduct(a.getLast(), upperFactors.getLast()));
            if (block % nblocks < nblocks - 1) {
                a.add(random(nb, 1.0 / nb));
                upperFactors.add(random(nb, 1.0 / nb));
                c.add(pivot.times(upperFactors.getLast()));
            }
        }
        example.size("nb", nb, 0).size("nblocks", nblocks, 0);
    }

    static Example<?> factor(String name, Example.Bench<?> bench, Routine.Size size) {
        BlockExamples system = new BlockExamples(name, bench, size);
        system.add("A", system.a, null);
        system.add("B", system.b, system.pivotFactors);
        system.add("C", system.c, system.upperFactors);
        system.example.ints("info", Example.unset(system.count), new int[system.count]);
        return system.finish(List.of("A", "B", "C"));
    }

    static Example<?> solve(String name, Example.Bench<?> bench, Routine.Size size) {
        BlockExamples system = new BlockExamples(name, bench, size);
        system.example.size("nrhs", NRHS, 0);
        system.add("A", system.a, null);
        system.add("B", system.pivotFactors, null);
        system.add("C", system.upperFactors, null);
        List<Dense> x = Stream.generate(() -> system.random(NRHS, 1))
                .limit(system.b.size())
                .toList();
        system.add("X", system.multiply(x), x);
        system.example.emptyWhen(Map.of("nb", 0)).emptyWhen(Map.of("nblocks", 0));
        system.example.emptyWhen(Map.of("nrhs", 0), "A", "B", "C").emptyWhen(Map.of("nrhs", 0, "nblocks", 1), "B");
        return system.finish(List.of("A", "B", "C", "X"));
    }

    private Dense random(int columns, double scale) {
        return Dense.random(random, example.type, nb, columns, scale);
    }

    private List<Dense> multiply(List<Dense> x) {
        List<Dense> sides = new ArrayList<>();
        for (int block = 0; block < x.size(); block++) {
            int above = block - block / nblocks;
            Dense side = b.get(block).times(x.get(block));
            side = block % nblocks == 0 ? side : side.plusProduct(a.get(above - 1), x.get(block - 1));
            sides.add(block % nblocks == nblocks - 1 ? side : side.plusProduct(c.get(above), x.get(block + 1)));
        }
        return sides;
    }

    private void add(String array, List<Dense> before, List<Dense> after) {
        boolean interleaved = name.contains("interleaved");
        int padding = "ABCX".indexOf(array);
        int inc = interleaved ? count + padding : 1;
        int ld = inc * nb + padding;
        int columns = before.size() / count * (array.equals("X") ? NRHS : nb);
        long stride = interleaved ? 1 : (long) ld * columns + padding;
        Example.Passing passing =
                name.endsWith("npvt_batched") ? Example.Passing.AS_LIST : Example.Passing.IN_ONE_BUFFER;
        Layout member = Layout.matrix(nb, columns).withIncrement(inc).withLeadingDimension(ld);
        example.array(
                array,
                example.type,
                new Example.Placement(passing, member, count, stride),
                Dense.pack(example.type, before),
                after == null ? null : Dense.pack(example.type, after));
        if (interleaved) {
            example.size("inc" + array, inc, 1);
        }
        example.size("ld" + array, ld, inc * nb);
        if (interleaved || name.contains("strided")) {
            example.with("stride" + array, stride);
        }
    }

    private Example<?> finish(List<String> arrays) {
        if (name.endsWith("batched")) {
            example.size("batchCount", count, 0).emptyWhen(Map.of("batchCount", 0), arrays.toArray(String[]::new));
        }
        return example;
    }
}
