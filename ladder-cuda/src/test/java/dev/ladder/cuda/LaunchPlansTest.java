package dev.ladder.cuda;

import static dev.ladder.data.ElementType.COMPLEX128;
import static dev.ladder.data.ElementType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.cuda.Calls.Form;
import dev.ladder.cuda.runtime.Limits;
import dev.ladder.cuda.runtime.StandInCard;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BandedKernels;
import dev.ladder.sparse.SparseOptions;
import dev.ladder.sparse.SparseOrdering;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every launch of every family fits each card. The {@link StandInCard} fails the test at one that does not. */
class LaunchPlansTest {
    private static final int[] ORDERS = {3, 65, 129, 256, 257, 1024, 1025, 4097, 1 << 20};
    private static final int[] LINES = {1, 3, 2049, 65536};

    static Stream<Named<Limits>> cards() {
        return StandInCard.CARDS.keySet().stream().sorted().map(name -> Named.of(name, StandInCard.CARDS.get(name)));
    }

    private static List<String> kernels(Calls calls) {
        return calls.card.work.stream()
                .map(step -> step.split("[< ]", 2)[0])
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("cards")
    void bands(Limits limits) {
        try (Calls calls = new Calls(limits)) {
            for (ElementType<? extends Scalar> type : Calls.TYPES) {
                for (Form form : Form.values()) {
                    for (int order : ORDERS) {
                        IntStream.of(LINES)
                                .filter(lines -> (long) order * lines * type.bytes() <= 1 << 30)
                                .forEach(lines -> solveInEachLayout(calls, type, form, order, lines));
                    }
                }
            }
            assertThat(kernels(calls))
                    .contains("screenMatrices", "solveDominant", "solveDominantSides", "solveSeparators")
                    .contains("solveByInverse", "classifyMatrices", "correctChunks", "solveSequentially", "referee");
        }
    }

    @ParameterizedTest
    @MethodSource("cards")
    void steps(Limits limits) {
        try (Calls calls = new Calls(limits)) {
            for (ElementType<? extends Scalar> type : Calls.TYPES) {
                for (int order : new int[] {3, 65, 128, 256, 512, 1024, 2048, 4096}) {
                    calls.step(type, false, Layout.strided(order, 2049));
                    calls.step(type, true, Layout.interleaved(order, 2049));
                }
            }
            assertThat(kernels(calls)).contains("stepDominant");
        }
    }

    private static void solveInEachLayout(
            Calls calls, ElementType<? extends Scalar> type, Form form, int order, int lines) {
        for (Layout batch : List.of(Layout.strided(order, lines), Layout.interleaved(order, lines))) {
            calls.solveBands(type, form, batch, batch);
            calls.solveBands(type, form, Layout.vector(order), batch);
        }
    }

    @ParameterizedTest
    @MethodSource("cards")
    void bandsKeepTheBoundOfTheirWorkspace(Limits limits) {
        for (int order : new int[] {40, 600, 5000}) {
            try (Calls calls = new Calls(limits)) {
                solveInEachLayout(calls, COMPLEX128, Form.TRIDIAGONAL, order, 3000);
                Backend backend = Backend.of(calls.gpu);
                BandedKernels.Shape shape = new BandedKernels.Shape(COMPLEX128, 1, order, 3000, 1, true);
                assertThat(backend.workspaceBytes())
                        .isBetween(1L, backend.banded().workspaceBytes(shape));
            }
        }
    }

    /** The sizes go on until even the smaller window, of 2 nb^2 scalars, has left the card's shared memory. */
    @ParameterizedTest
    @MethodSource("cards")
    void blocks(Limits limits) {
        try (Calls calls = new Calls(limits)) {
            for (ElementType<? extends Scalar> type : Calls.TYPES) {
                for (int size = 1; limits.fits(2L * (size - 1) * (size - 1) * type.bytes()); size++) {
                    calls.solveBlocks(type, size, 16, 3);
                }
                for (int size : new int[] {1, 3, 8, 16, 32, 33, 172}) {
                    calls.solveBlocks(type, size, 2, 1000);
                }
            }
            assertThat(kernels(calls))
                    .contains("dominantBlocks", "reduceBlocks", "solveReduced", "screenRows")
                    .contains("factorThomasSmall", "factorThomasLarge", "solveThomasSmall", "solveThomasLarge")
                    .contains("factorSmall", "factorLarge", "checkSmall", "checkLarge", "referee");
        }
    }

    @ParameterizedTest
    @MethodSource("cards")
    void sparseMatrices(Limits limits) {
        try (Calls calls = new Calls(limits)) {
            for (ElementType<? extends Scalar> type : Calls.TYPES) {
                calls.solveSparse(type, 30, 2, type.isComplex(), 1, 64, 65, 300, 5000);
            }
            calls.solveSparse(FLOAT64, 120, 120, false, 1, 300);
            calls.solveSparse(
                    FLOAT64,
                    1500,
                    List.of(-40, -1, 0, 1, 600)::contains,
                    false,
                    SparseOptions.defaults().withOrdering(SparseOrdering.NATURAL),
                    3);
            assertThat(kernels(calls))
                    .contains("runWhenReady", "runByLevels", "eliminateFronts", "eliminateRows", "residual");
        }
    }

    @ParameterizedTest
    @MethodSource("cards")
    void products(Limits limits) {
        try (Calls calls = new Calls(limits)) {
            for (Layout batch : List.of(Layout.strided(3, 1), Layout.interleaved(1 << 20, 1 << 20))) {
                calls.band(FLOAT64, Form.PERIODIC, batch)
                        .multiply(calls.operand(FLOAT64, batch), calls.operand(FLOAT64, batch));
            }
            assertThat(kernels(calls)).containsExactly("multiplyStrands");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"T4", "RTX_3060", "RTX_4090"})
    void aLargeCardThatImitatesASmallOneLaunchesAsThatDoes(String name) {
        try (Calls small = new Calls(StandInCard.CARDS.get(name));
                Calls large = new Calls(StandInCard.H100, name, _ -> {})) {
            for (Calls calls : List.of(small, large)) {
                solveInEachLayout(calls, COMPLEX128, Form.TRIDIAGONAL, 1000, 65536);
                calls.solveBlocks(FLOAT64, 100, 4, 1000);
            }
            assertThat(large.card.work).isNotEmpty().isEqualTo(small.card.work);
            assertThat(large.gpu.toString()).endsWith("sm_90, with the limits of " + name);
        }
    }

    /** The grids, threads and shared bytes that have been timed on an H200. */
    @Test
    void aLargeBatchKeepsItsPlanOnHopper() {
        try (Calls calls = new Calls(StandInCard.H100)) {
            Layout batch = Layout.strided(512, 65536);
            calls.band(FLOAT64, Form.TRIDIAGONAL, batch)
                    .solveInPlace(calls.operand(FLOAT64, batch), calls.status(65536));
            assertThat(calls.card.work)
                    .containsExactly(
                            "solveDominant<double, WHOLE, false, TEAM_IN_WARP, PLAIN_STRIDED> 528x1 128 46080",
                            "solveByInverse<double, 16, 32, PLAIN_STRIDED> 1056x1 32 16640",
                            "solveSequentially<double, 1, STAGED, PLAIN_STRIDED, true> 512x1 64 34816",
                            "referee<double, true> 528x1 128 0");
        }
    }
}
