package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.sparse.SparseLu;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/** How a low-fill matrix is refactored on the CPU, which depends on how often it has been. */
enum Stage {
    LOOPS,
    TAPES,
    STRAIGHT_CODE;

    /** Refactors until the factors have come this far. */
    <T extends Scalar> SparseLu<T> reach(SparseLu<T> lu, Triplets<T> given) {
        SparseMatrix<T> matrix = given.matrix();
        int repeats = switch (this) {
            case LOOPS -> 0;
            case TAPES -> 30;
            case STRAIGHT_CODE -> (int) (50_000_000 / (lu.factorEntries() + 200));
        };
        for (int repeat = 0; repeat < repeats; repeat++) {
            lu.refactor(matrix);
        }
        if (this == STRAIGHT_CODE) {
            assertThat(hasCode(lu.order())).as("straight-line code").isTrue();
        }
        return lu;
    }

    /** Returns whether the JVM holds a class that was written for a matrix of this order. */
    static boolean hasCode(int order) {
        try {
            Object classes = ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "vmClassHierarchy",
                            new Object[] {new String[0]},
                            new String[] {String[].class.getName()});
            return classes.toString().contains("StraightCodeOfOrder" + order + "/");
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }
}
