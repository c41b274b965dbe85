package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.schedule.SubstitutionSchedule;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.backend.sparse.FixedPivotFactors;
import dev.ladder.internal.symbolic.fill.FactorPattern;
import java.util.Arrays;

/** Compares each member's factors with a {@link Baseline}, and probes those that have drifted. */
final class Screening {
    /** The verdict of {@code sparse.cuh} on a member that awaits its probe. */
    private static final int DRIFTED = 2;

    private final Gpu gpu;
    private final ElementType<?> type;
    private final Baseline baseline;
    private final Substitution.Route route;
    private final int order;
    private final long[] words;
    private final long[] solutions;
    /** Each member's drift, and then each one's mark of roughness. */
    private final Buffer<?> sums;

    /** The baseline is in the order of the factors. */
    Screening(
            DeviceArrays arrays,
            ElementType<?> type,
            FactorPattern pattern,
            Baseline baseline,
            Substitution.Route route) {
        this.gpu = arrays.gpu;
        this.type = type;
        this.baseline = baseline;
        this.route = route;
        this.order = pattern.order;
        this.words = new long[] {
            arrays.upload(pattern.diagonal),
            arrays.upload(baseline.slots()),
            arrays.upload(baseline.scales()),
            arrays.upload(baseline.inverses()),
            arrays.upload(baseline.shares()),
            order,
            pattern.entries(),
            pattern.cholesky ? 1 : 0
        };
        this.solutions = baseline.probe().solutions().stream()
                .map(z ->
                        Arrays.stream(baseline.columns()).mapToDouble(j -> z[j]).toArray())
                .mapToLong(arrays::upload)
                .toArray();
        this.sums = arrays.allocate(ElementType.FLOAT64, 2L * route.factors().members());
    }

    /** Returns the address of a long for each member, which is 1 if its factors are {@linkplain Baseline rough}. */
    long roughMarks() {
        return sums.deviceAddress() + (long) Long.BYTES * route.factors().members();
    }

    /** Makes unsound the members that drift and fail the probe, and waits for the first verdicts to be copied. */
    void judge(Refiner.Equations equations, Buffer<Int32> memberVerdicts, int[] verdicts) {
        Buffer<Int32> onHost = Buffer.wrap(verdicts);
        Buffer<Int32> onDevice = memberVerdicts.slice(0, verdicts.length);
        gpu.clear(sums);
        route.factors()
                .launch(gpu, Kernel.of("sparse_values.cu", "measureDrift", type), order, 1)
                .struct(words)
                .real(baseline.slack())
                .real(baseline.budget())
                .real(baseline.band())
                .struct(
                        Double.doubleToRawLongBits(baseline.near()),
                        Double.doubleToRawLongBits(Baseline.ROUGH_RATIO),
                        baseline.rough() ? 1 : 0,
                        roughMarks())
                .pointer(sums)
                .pointer(memberVerdicts)
                .run();
        onHost.copyFrom(onDevice);
        if (Arrays.stream(verdicts).anyMatch(verdict -> verdict == DRIFTED)) {
            for (long solution : solutions) {
                probe(equations, solution, memberVerdicts);
            }
            onHost.copyFrom(onDevice);
            Arrays.setAll(verdicts, member -> verdicts[member] == DRIFTED ? FixedPivotFactors.SOUND : verdicts[member]);
            onDevice.copyFrom(onHost);
        }
    }

    private void probe(Refiner.Equations equations, long solution, Buffer<Int32> memberVerdicts) {
        Packs factors = route.factors();
        synchronized (gpu) {
            long address = gpu.workspace(Substitution.Room.PLAIN.bytes(type, order, factors.members(), 1));
            Packs work = new Packs(
                    address, (long) SubstitutionSchedule.VECTORS * order, factors.logWidth(), factors.groups());
            work.launch(gpu, Kernel.of("sparse_vectors.cu", "loadProbe", type), order, Packs.TEAM)
                    .integer(order)
                    .struct(route.in().words())
                    .flag(work.isAwaited())
                    .struct(factors.words())
                    .struct(equations.starts(), equations.entries(), equations.unknowns())
                    .integer(solution)
                    .run();
            route.schedule().run(type, factors, work);
            work.launch(gpu, Kernel.of("sparse_vectors.cu", "judgeProbe", type), order, 1)
                    .integer(order)
                    .integer(solution)
                    .real(baseline.probe().limit())
                    .pointer(memberVerdicts)
                    .run();
        }
    }
}
