package dev.ladder.cli.bench.problems.sparse;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.cli.bench.harness.Workbench;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import java.util.Random;

/** The three arrays of a sparse matrix. */
record CsrData<T>(Data<Int32> pointers, Data<Int32> indices, Data<T> values) {
    static <T extends Scalar> CsrData<T> input(Setup<T> setup) {
        Workbench bench = setup.workbench();
        return new CsrData<>(bench.input(ElementType.INT32), bench.input(ElementType.INT32), setup.input());
    }

    static <T extends Scalar> CsrData<T> output(Setup<T> setup) {
        Workbench bench = setup.workbench();
        return new CsrData<>(bench.output(ElementType.INT32), bench.output(ElementType.INT32), setup.output());
    }

    void define(PlainCsr matrix) {
        pointers.define(matrix.ptr());
        indices.define(matrix.ind());
        values.define(matrix.val());
    }

    /** Makes room for a result, filled with numbers that no result holds. */
    void defineUnset(int n, int entries, Random random) {
        pointers.define(Layout.vector(n + 1)).fill(random, -9, -5);
        indices.define(Layout.vector(entries)).fill(random, -9, -5);
        values.define(Layout.vector(entries)).fill(random, -9, -5);
    }

    Buffer<Int32> ptr() {
        return pointers.buffer();
    }

    Buffer<Int32> ind() {
        return indices.buffer();
    }

    Buffer<T> val() {
        return values.buffer();
    }

    /** Returns where a row starts, on the host side. */
    int start(int row) {
        return (int) pointers.host().re(row);
    }

    int column(int entry) {
        return (int) indices.host().re(entry);
    }

    /** Writes one entry of the host side. */
    void put(int entry, int column, double value) {
        indices.host().set(entry, column);
        values.host().set(entry, value);
    }
}
