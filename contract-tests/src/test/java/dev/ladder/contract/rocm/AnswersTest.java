package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ladder.contract.support.Target;
import dev.ladder.rocm.HipBlas;
import dev.ladder.rocm.HipSparse;
import dev.ladder.rocm.RfInfo;
import dev.ladder.rocm.RocSolver;
import dev.ladder.rocm.Status;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each name takes its arguments in upstream's order, gives the right answer, and writes nothing else. */
class AnswersTest {
    @ParameterizedTest
    @MethodSource(Routine.ON_TARGETS)
    void isRightInEveryType(Target target, Routine routine) {
        routine.types().forEach(type -> routine.test(target, type, Routine.Size.SMALL, Example::assertSolves));
    }

    @Test
    void everyPublicRoutineHasAnExample() {
        List<String> routines = Stream.of(RocSolver.class, HipSparse.class, HipBlas.class)
                .flatMap(library -> Stream.of(library.getDeclaredMethods()))
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .map(Method::getName)
                .filter(name -> !name.contains("rfinfo") && !name.endsWith("_bufferSizeExt"))
                .toList();
        assertThat(Routine.all())
                .map(routine -> routine.name().replace(" with stride", ""))
                .containsExactlyInAnyOrderElementsOf(routines);
    }

    @Test
    void anExampleFailsWhenItsResultIsWrong() {
        Routine.named("rot").test(Target.SCALAR, example -> {
            example.run();
            assertThatThrownBy(example::assertSolves).isInstanceOf(AssertionError.class);
        });
    }

    @Test
    void statusesAndModesHaveUpstreamsNumbers() {
        assertThat(Stream.of(Status.values()).map(Status::value)).containsExactly(0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11);
        assertThat(Stream.of(RfInfo.Mode.values()).map(RfInfo.Mode::value)).containsExactly(271, 272);
    }
}
