package dev.ladder.cli.bench;

import dev.ladder.cli.bench.harness.Form;
import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.cli.bench.harness.Style;
import dev.ladder.cli.bench.problems.banded.Gtsv2;
import dev.ladder.cli.bench.problems.banded.Gtsv2Strided;
import dev.ladder.cli.bench.problems.banded.InterleavedBanded;
import dev.ladder.cli.bench.problems.block.Geblttrf;
import dev.ladder.cli.bench.problems.block.Geblttrs;
import dev.ladder.cli.bench.problems.rotation.Rot;
import dev.ladder.cli.bench.problems.rotation.Rotg;
import dev.ladder.cli.bench.problems.rotation.Rotm;
import dev.ladder.cli.bench.problems.rotation.Rotmg;
import dev.ladder.cli.bench.problems.sparse.CsrrfAnalysis;
import dev.ladder.cli.bench.problems.sparse.CsrrfRefact;
import dev.ladder.cli.bench.problems.sparse.CsrrfSolve;
import dev.ladder.cli.bench.problems.sparse.Refactor;
import dev.ladder.cli.bench.problems.sparse.Splitlu;
import dev.ladder.cli.bench.problems.sparse.Sumlu;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A value of {@code -f}. */
public record BenchFunction(String name, Style style, Form form, Function<Setup<?>, Problem> problem) {
    /** Returns every function. A new one is a {@link Problem} and a line here. */
    public static List<BenchFunction> all() {
        List<Form> blas = List.of(Form.SINGLE, Form.BATCHED, Form.STRIDED);
        List<Form> single = List.of(Form.SINGLE);
        List<Form> every = List.of(Form.values());
        return Stream.of(
                        family("geblttrf_npvt", Style.ROCSOLVER, every, Geblttrf::new),
                        family("geblttrs_npvt", Style.ROCSOLVER, every, Geblttrs::new),
                        family("csrrf_sumlu", Style.ROCSOLVER, single, Sumlu::new),
                        family("csrrf_splitlu", Style.ROCSOLVER, single, Splitlu::new),
                        family("csrrf_analysis", Style.ROCSOLVER, single, CsrrfAnalysis::new),
                        family("csrrf_refactlu", Style.ROCSOLVER, single, CsrrfRefact::lu),
                        family("csrrf_refactchol", Style.ROCSOLVER, single, CsrrfRefact::cholesky),
                        family("csrrf_solve", Style.ROCSOLVER, single, CsrrfSolve::new),
                        family("gtsv2", Style.HIPSPARSE, single, Gtsv2::pivoted),
                        family("gtsv2_nopivot", Style.HIPSPARSE, single, Gtsv2::unpivoted),
                        family("gtsv2_strided_batch", Style.HIPSPARSE, single, Gtsv2Strided::new),
                        family("gtsv_interleaved_batch", Style.HIPSPARSE, single, InterleavedBanded::gtsv),
                        family("gpsv_interleaved_batch", Style.HIPSPARSE, single, InterleavedBanded::gpsv),
                        family("rot", Style.HIPBLAS, blas, Rot::new),
                        family("rotm", Style.HIPBLAS, blas, Rotm::new),
                        family("rotg", Style.HIPBLAS, blas, Rotg::new),
                        family("rotmg", Style.HIPBLAS, blas, Rotmg::new),
                        family("refactor", Style.ROCSOLVER, single, Refactor::new))
                .flatMap(List::stream)
                .toList();
    }

    private static List<BenchFunction> family(
            String stem, Style style, List<Form> forms, Function<Setup<?>, Problem> problem) {
        return forms.stream()
                .map(form -> new BenchFunction(stem + form.suffix(), style, form, problem))
                .toList();
    }
}
