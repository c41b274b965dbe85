package dev.ladder.contract.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.contract.support.NewJvm;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * What first solves load in a new JVM. The JDK itself uses {@code java.lang.classfile} to resolve the vector module and
 * to set up memory segments, so only a solve that needs neither can show that Ladder loads nothing from it.
 */
class ClassLoadingTest {
    @Test
    void withoutTheVectorModuleNoVectorClassIsLoaded() throws Exception {
        List<String> log = firstSolves();
        assertThat(log).noneMatch(line -> line.matches("(jdk.incubator|dev.ladder\\S*\\$\\w+\\d(Two)?Vector).*"));
        assertThat(log.subList(0, log.indexOf("tridiagonal")))
                .anyMatch(line -> line.contains("$Float64Scalar"))
                .noneMatch(line -> line.startsWith("java.lang.classfile"));
    }

    @Test
    void onlyTheVariantsInUseAreLoaded() throws Exception {
        assertThat(firstSolves("--add-modules=jdk.incubator.vector", "-Dladder.vectors=always"))
                .filteredOn(line -> line.matches("dev.ladder\\S*\\$(Float|Complex)\\d+.*"))
                .anyMatch(line -> line.contains("$Float64Vector"))
                .allMatch(line -> line.contains("$Float64") && !line.contains("Anywhere"));
    }

    /** Returns the program's output among the names of the classes, having checked that Ladder made none. */
    private static List<String> firstSolves(String... flags) throws Exception {
        List<String> all = new ArrayList<>(List.of(flags));
        all.add("-Xlog:class+load::none");
        List<String> log = NewJvm.run(FirstSolves.class, all.toArray(String[]::new));
        assertThat(log)
                .filteredOn(line -> line.startsWith("dev.ladder"))
                .isNotEmpty()
                .allMatch(line -> line.contains(" source: file:"));
        assertThat(log).noneMatch(line -> line.startsWith("java.lang.runtime."));
        return log;
    }
}
