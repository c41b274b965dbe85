package dev.ladder.contract;

import static com.tngtech.archunit.core.domain.properties.CanBeAnnotated.Predicates.annotatedWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Lowest first. */
    private static final List<List<String>> FLOORS = List.of(
            List.of("dev.ladder.data", "dev.ladder.internal.memory"),
            List.of("dev.ladder.internal.backend..", "dev.ladder.internal.symbolic.."),
            List.of("dev.ladder.internal.cpu..", "dev.ladder.cuda.."),
            List.of("dev.ladder.internal.pivoting.."),
            List.of(
                    "dev.ladder",
                    "dev.ladder.banded",
                    "dev.ladder.block",
                    "dev.ladder.sparse",
                    "dev.ladder.rotation",
                    "dev.ladder.io",
                    "dev.ladder.internal.front.."),
            List.of("dev.ladder.rocm.."),
            List.of(
                    "dev.ladder.cli..",
                    "dev.ladder.powsybl",
                    "dev.ladder.ejml",
                    "dev.ladder.spark",
                    "dev.ladder.examples",
                    "dev.ladder.benchmarks.."));

    private static final int MOST_FILES = 20;

    /** These variants only repeat the code of others, in single precision or for larger blocks, and are most of the bytes. */
    private static final Pattern REPEATS =
            Pattern.compile(".*\\$((Float32|Complex64)\\w+|(Float64|Complex128)\\D+([5-9]|\\d\\d))\\.class");

    private static JavaClasses classes;

    @BeforeAll
    static void importClasses() {
        // The rules need only the names of other projects' classes.
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        classes = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .withImportOption(location -> !location.matches(REPEATS))
                .importPackages("dev.ladder");
    }

    private static String[] packages(int fromFloor, int toFloor) {
        return FLOORS.subList(fromFloor, toFloor).stream().flatMap(List::stream).toArray(String[]::new);
    }

    @Test
    void everyPackageHasAFloor() {
        noClasses().should().resideOutsideOfPackages(packages(0, FLOORS.size())).check(classes);
    }

    @Test
    void noFloorImportsOneAboveIt() {
        for (int floor = 0; floor < FLOORS.size() - 1; floor++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(floor, floor + 1))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(floor + 1, FLOORS.size()))
                    .check(classes);
        }
    }

    @Test
    void programsUseThePublicApiOnly() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(FLOORS.size() - 1, FLOORS.size()))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.ladder..internal..", "dev.ladder.cuda..")
                .allowEmptyShould(true)
                .check(classes);
    }

    @Test
    void theCoreHasSmallPackagesAndUniqueNames() throws IOException {
        try (Stream<Path> tree = Files.walk(Path.of("../ladder-core/src/main/java"))) {
            List<Path> files = tree.filter(Files::isRegularFile).toList();
            assertThat(files.stream().collect(groupingBy(Path::getParent, counting())))
                    .allSatisfy((folder, count) ->
                            assertThat(count).as("files in " + folder).isLessThanOrEqualTo(MOST_FILES));
            assertThat(files.stream()
                            .map(file -> file.getFileName().toString())
                            .filter(name -> !name.startsWith("package-info")))
                    .isNotEmpty()
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(classes);
    }

    @Test
    void incubatingTypesStayInTheArithmetic() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.ladder.internal.cpu.arithmetic", "dev.ladder.internal.cpu.runtime")
                .and()
                .areNotAssignableTo(annotatedWith("dev.ladder.internal.cpu.arithmetic.Template"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator..")
                .check(classes);
    }

    @Test
    void onlyStraightLineCodeIsMadeAtRunTime() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.ladder.internal.cpu.sparse.columns.straight")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.lang.classfile..")
                .check(classes);
    }

    @Test
    void onlyTheDriverBindingCallsNativeCode() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.ladder.cuda.driver", "dev.ladder.benchmarks..")
                .should()
                .dependOnClassesThat()
                .haveFullyQualifiedName("java.lang.foreign.Linker")
                .check(classes);
    }
}
