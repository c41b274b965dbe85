package dev.ladder.contract.rocm;

import dev.ladder.Context;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.PointerMode;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Every routine in every form, with a way to make an example of it. */
record Routine(String name, boolean realOnly, Maker maker) {
    static final String ON_TARGETS = "dev.ladder.contract.rocm.Routine#onTargets";

    /** How large an example is, where its routine's example can grow: rows of a block or system, blocks, members. */
    record Size(int rows, int blocks, int count) {
        static final Size SMALL = new Size(5, 3, 4);
    }

    interface Maker {
        Example<?> make(String name, Example.Bench<?> bench, Size size);
    }

    static List<Routine> all() {
        List<String> solverForms = List.of("", "_batched", "_strided_batched", "_interleaved_batched");
        List<String> blasForms = List.of("", "Batched", "StridedBatched");
        List<String> withStride = List.of("", " with stride");
        return Stream.of(
                        family("geblttrf_npvt", solverForms, false, BlockExamples::factor),
                        family("geblttrs_npvt", solverForms, false, BlockExamples::solve),
                        family(
                                "csrrf_",
                                List.of("sumlu", "splitlu", "analysis", "refactlu", "refactchol", "solve"),
                                true,
                                SparseExamples::make),
                        family("gtsv2", List.of("", "_nopivot"), false, BandedExamples::manySides),
                        family("gtsv2", List.of("StridedBatch"), false, BandedExamples::strided),
                        family("gtsvInterleavedBatch", withStride, false, BandedExamples::interleaved),
                        family("gpsvInterleavedBatch", withStride, false, BandedExamples::interleaved),
                        family("rot", blasForms, false, RotationExamples::rot),
                        family("rotm", blasForms, true, RotationExamples::rotm),
                        family("rotg", blasForms, false, RotationExamples::rotg),
                        family("rotmg", blasForms, true, RotationExamples::rotmg))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Routine> family(String stem, List<String> endings, boolean realOnly, Maker maker) {
        return endings.stream()
                .map(ending -> new Routine(stem + ending, realOnly, maker))
                .toList();
    }

    static Routine named(String name) {
        return all().stream()
                .filter(routine -> routine.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    static Stream<Arguments> onTargets() {
        return Target.all().flatMap(target -> all().stream().map(routine -> Arguments.of(target, routine)));
    }

    List<ElementType<? extends Scalar>> types() {
        return realOnly ? Target.TYPES.subList(0, 2) : Target.TYPES;
    }

    /** Tests a small example in double precision. */
    void test(Target target, Consumer<Example<?>> test) {
        test(target, ElementType.FLOAT64, Size.SMALL, test);
    }

    /** Tests an example on a fresh context, in device pointer mode. */
    void test(Target target, ElementType<? extends Scalar> type, Size size, Consumer<Example<?>> test) {
        try (Context context = target.open();
                Handle handle = Handle.create(context)) {
            Handle.setPointerMode(handle, PointerMode.DEVICE);
            test.accept(maker.make(name, new Example.Bench<>(target, context, handle, type), size));
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
