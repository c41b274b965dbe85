package dev.ladder.expander;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ExpanderTest {
    private static final String HEAD = """
            package sample;
            import dev.ladder.internal.cpu.arithmetic.*;
            import dev.ladder.internal.cpu.runtime.Variants;
            import dev.ladder.internal.memory.Memory;
            """;

    @TempDir
    private Path folder;

    @Test
    void callSitesGiveWhatTheJvmWould() throws Exception {
        Object expected = run(Samples.compile(folder, "Sites", Samples.source("Sites")));
        assertThat(run(Samples.expand(folder))).isEqualTo(expected);
        Classes written = Classes.read(folder.resolve("classes"));
        assertThat(written.names())
                .contains("sample/Sites$Lambda0")
                .allMatch(name -> written.parse(name).constantPool().bootstrapMethodCount() == 0);
    }

    private static Object run(ClassLoader loader) throws ReflectiveOperationException {
        return ((Supplier<?>) loader.loadClass("sample.Sites").getConstructor().newInstance()).get();
    }

    @Test
    void aRebuildLeavesOnlyTheDeclaredVariants() throws IOException {
        build("@Template(anyMemory = true) class Kernel {}");
        assertThat(folder.resolve("classes/sample/Kernel$Float32VectorAnywhere.class"))
                .exists();
        build("@Template(widest = Template.Width.SCALAR) class Kernel {}");
        assertThat(folder.resolve("classes/sample").toFile().list())
                .containsExactlyInAnyOrder(
                        "Kernel.class",
                        "Kernel$Table.class",
                        "Kernel$Float32Scalar.class",
                        "Kernel$Float64Scalar.class",
                        "Kernel$Complex64Scalar.class",
                        "Kernel$Complex128Scalar.class");
    }

    static Stream<Arguments> faults() {
        String step = "Value.load(m, i).reciprocal().store(m, i);";
        return Stream.of(
                Arguments.of(
                        "@Template class Kernel { void run(Memory m, int i) {" + step.repeat(100) + "} }",
                        "too many for the JIT compiler"),
                Arguments.of("class Kernel { void run(Memory m, int i) {" + step + "} }", "outside a @Template"),
                Arguments.of("class Kernel { Object all = Variants.of(Kernel.class); }", "marked @Template"),
                Arguments.of("@Template class Kernel { int state; }", "instance field"),
                Arguments.of("@Template class Kernel { Runnable task() { return () -> {}; } }", "only within variants"),
                Arguments.of(
                        "@Template(widest = Template.Width.TWO_VECTORS) class Kernel {"
                                + " void run(Memory m) { Real.laneNumbers().store(m, 0); } }",
                        "laneNumbers has no body"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultFailsTheBuild(String source, String message) {
        assertThatThrownBy(() -> build(source)).isInstanceOf(Refusal.class).hasMessageContaining(message);
    }

    private void build(String source) throws IOException {
        Samples.compile(folder, "Kernel", HEAD + source);
        Samples.expand(folder);
    }
}
