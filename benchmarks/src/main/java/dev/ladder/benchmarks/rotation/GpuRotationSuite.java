package dev.ladder.benchmarks.rotation;

import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Card;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.lang.foreign.Arena;
import java.util.List;

/** Batched rotm against cuBLAS, which has no batched form and so takes all members as one long vector. */
public final class GpuRotationSuite implements Suite {
    private static final int PAIRS = 1 << 26;
    private static final int CHECKED = 1 << 20;

    @Override
    public void run(Report report) {
        try (Card card = new Card()) {
            report.table("GPU rotations", card + "; 2^26 pairs.");
            NativeLibrary cublas = NativeLibrary.load("cuBLAS", "libcublas.so.13");
            long handle = card.create(cublas, "cublasCreate_v2");
            cublas.check("cublasSetStream_v2", handle, card.context().stream());
            for (int length : new int[] {512, 1 << 20}) {
                rotm(report, card, cublas, handle, RotmProblem.of(ElementType.FLOAT64, length, CHECKED / length));
                rotm(report, card, cublas, handle, RotmProblem.of(ElementType.FLOAT32, length, CHECKED / length));
            }
            cublas.check("cublasDestroy_v2", handle);
        }
    }

    private static <T extends Scalar> void rotm(
            Report report, Card card, NativeLibrary cublas, long handle, RotmProblem<T> period) {
        ElementType<T> type = period.x().type();
        String work = "rotm, strided batch, n = " + period.length() + ", " + type;
        if (!report.wants(work)) {
            return;
        }
        int count = PAIRS / period.length();
        try (Arena arena = Arena.ofConfined();
                Buffer<T> x = card.repeat(period.x(), PAIRS);
                Buffer<T> y = card.repeat(period.y(), PAIRS);
                Buffer<T> param = card.repeat(period.param(), 5L * count);
                Buffer<T> peerX = card.context().copyOf(x);
                Buffer<T> peerY = card.context().copyOf(y)) {
            RotmProblem<T> problem = new RotmProblem<>(period.length(), count, x, y, param);
            long hostParam = Samples.nativeCopy(arena, period.param()).segment().address();
            NativeLibrary.Function rotm =
                    cublas.function(type.isSinglePrecision() ? "cublasSrotm_v2" : "cublasDrotm_v2", 7);
            Runnable ours = () -> problem.apply(card.context());
            Runnable theirs = () -> NativeLibrary.require(
                    "cublasrotm",
                    rotm.call(handle, PAIRS, peerX.deviceAddress(), 1, peerY.deviceAddress(), 1, hostParam));
            ours.run();
            theirs.run();
            Samples.requireClose(work, x.slice(PAIRS - CHECKED, CHECKED), peerX.slice(PAIRS - CHECKED, CHECKED), 8);
            Samples.requireClose(work, y.slice(0, CHECKED), peerY.slice(0, CHECKED), 8);
            report.row(
                    work,
                    card.race(List.of(Candidate.of("Ladder", ours), Candidate.of("cuBLAS", theirs))),
                    card.floorSeconds(4.0 * PAIRS * type.bytes()));
        }
    }
}
