package dev.ladder.contract.rocm;

import dev.ladder.data.Layout;
import dev.ladder.rocm.HipSparse;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The hipSPARSE solvers on distinct unsymmetric systems, with NaN outside the matrix. Those for a pivoting routine
 * start with a zero on the diagonal.
 */
final class BandedExamples {
    private final Example<?> example;
    private final int m;
    private final int count;

    private BandedExamples(String name, Example.Bench<?> bench, Routine.Size size) {
        this.example = new Example<>(HipSparse.class, name.replace(" with stride", ""), bench);
        this.m = size.rows() * size.blocks();
        this.count = size.count();
    }

    static Example<?> manySides(String name, Example.Bench<?> bench, Routine.Size size) {
        BandedExamples made = new BandedExamples(name, bench, size);
        int m = made.m;
        made.example.size("m", m, 0).size("n", made.count, 0).emptyWhen(Map.of("n", 0));
        made.add(
                List.of("dl", "d", "du"),
                name.equals("gtsv2"),
                Layout.vector(m),
                Layout.vector(m).batched(made.count, m + 2));
        made.example.size("ldb", m + 2, m);
        return made.finish(1);
    }

    static Example<?> strided(String name, Example.Bench<?> bench, Routine.Size size) {
        BandedExamples made = new BandedExamples(name, bench, size);
        Layout layout = Layout.vector(made.m).batched(made.count, made.m + 2);
        made.example.size("m", made.m, 0).emptyWhen(Map.of("batchCount", 0));
        made.add(List.of("dl", "d", "du"), false, layout, layout);
        made.example.size("batchCount", made.count, 0).size("batchStride", made.m + 2, made.m);
        return made.finish(made.count);
    }

    static Example<?> interleaved(String name, Example.Bench<?> bench, Routine.Size size) {
        BandedExamples made = new BandedExamples(name, bench, size);
        int stride = name.endsWith("stride") ? made.count + 2 : made.count;
        Layout layout = Layout.vector(made.m).withIncrement(stride).batched(made.count, 1);
        made.example.size("algo", 1, 0).size("m", made.m, 0).emptyWhen(Map.of("batchCount", 0));
        made.add(
                name.startsWith("gp") ? List.of("ds", "dl", "d", "du", "dw") : List.of("dl", "d", "du"),
                true,
                layout,
                layout);
        made.example.size("batchCount", made.count, 0);
        if (stride > made.count) {
            made.example.size("batchStride", stride, made.count);
        }
        return made.finish(made.count);
    }

    private void add(List<String> names, boolean pivoted, Layout layout, Layout sidesLayout) {
        Random random = new Random(2);
        int half = names.size() / 2;
        Dense x = Dense.random(random, example.type, m, count, 1);
        Dense b = new Dense(m, count);
        for (int k = 0; k < names.size(); k++) {
            int shift = k - half;
            Dense band = Dense.random(random, example.type, m, layout.count(), 1);
            for (int entry = 0; entry < band.re().length; entry++) {
                int row = entry % m;
                boolean exchanged = pivoted && row < 2;
                band.re()[entry] += row + shift == (exchanged ? 1 - row : row) ? 8 : 0;
                if (exchanged && row == 0 && shift == 0) {
                    band.re()[entry] = 0;
                    band.im()[entry] = 0;
                } else if (row + shift < 0 || row + shift >= m) {
                    band.re()[entry] = Double.NaN;
                }
            }
            for (int entry = 0; entry < m * count; entry++) {
                if (entry % m + shift >= 0 && entry % m + shift < m) {
                    b.addProduct(entry, band, entry % band.re().length, x, entry + shift);
                }
            }
            example.array(names.get(k), example.type, Example.Placement.of(layout), pack(band), null);
        }
        example.array("x", example.type, Example.Placement.of(sidesLayout), pack(b), pack(x));
    }

    private double[] pack(Dense matrix) {
        return Dense.pack(example.type, List.of(matrix));
    }

    /** The buffer gets a zero for each system. */
    private Example<?> finish(int systems) {
        int[] before = Example.unset(Math.ceilDiv(systems, 64) * 64);
        int[] after = before.clone();
        Arrays.fill(after, 0, systems, 0);
        return example.ints("buffer", before, after).emptyWhen(Map.of("m", 0));
    }
}
