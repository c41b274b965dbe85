package dev.ladder.cli.bench.harness;

import dev.ladder.rocm.Handle;
import dev.ladder.rocm.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * One function at the sizes that its flags ask for. Its constructor reads the flags and declares the arrays, which stay
 * empty until the sizes have proved valid.
 */
public interface Problem extends AutoCloseable {
    /** Returns the leading columns of the output, in order. */
    Map<String, Object> columns();

    static Map<String, Object> columns(List<String> names, Object... values) {
        Map<String, Object> columns = new LinkedHashMap<>();
        names.forEach(name -> columns.put(name, values[columns.size()]));
        return columns;
    }

    boolean isEmpty();

    default boolean hasInvalidValue() {
        return false;
    }

    /** Returns how many sets of data verification goes through. Timing uses set 0. */
    default int variants() {
        return 1;
    }

    /** Defines and fills the host side of every array. */
    void generate(int variant, Random random);

    /** Does the untimed work that the call depends on, once the arrays are on the back end. */
    default Status prepare(Handle handle) {
        return Status.SUCCESS;
    }

    Status call(Handle handle);

    /** Makes the call inside a size query, which checks its sizes. */
    default Status query(Handle handle) {
        return call(handle);
    }

    /** Returns plain code that does to the host side of the arrays what the call does to the back end's. */
    Optional<Runnable> reference();

    /** Returns the error of the latest call. */
    default double error(Handle handle, Workbench workbench) {
        reference().orElseThrow().run();
        return workbench.error();
    }

    /** Returns the largest error that passes, in units of the type's epsilon. */
    double tolerance();

    default double flops() {
        return 0;
    }

    default double scalarsMoved() {
        return 0;
    }

    @Override
    default void close() {}
}
