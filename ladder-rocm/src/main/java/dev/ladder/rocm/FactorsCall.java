package dev.ladder.rocm;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.rocm.internal.log.Description;
import dev.ladder.sparse.CsrFactors;
import dev.ladder.sparse.CsrMatrix;
import org.jspecify.annotations.Nullable;

/** A sparse routine that takes the factors T, their permutations and an rfinfo. */
abstract class FactorsCall<T extends Scalar> extends CsrrfCall<T> {
    final Factors<T> factors;

    /** The arguments that describe the factors. */
    record Factors<T>(
            int nnzT,
            Csr<T> t,
            @Nullable Buffer<Int32> pivP,
            @Nullable Buffer<Int32> pivQ,
            @Nullable RfInfo rfinfo) {}

    FactorsCall(int n, Factors<T> factors) {
        super(n);
        this.factors = factors;
    }

    /** Returns the mode that the call works in. */
    RfInfo.Mode mode() {
        return factors.rfinfo == null ? RfInfo.Mode.LU : factors.rfinfo.mode();
    }

    final RfInfo rfinfo() {
        RfInfo rfinfo = Refusal.unlessPresent("rfinfo", factors.rfinfo);
        if (!rfinfo.isOpen()) {
            throw new Refusal(Status.INVALID_POINTER, "rfinfo or its context is closed");
        }
        return rfinfo;
    }

    @Override
    final Queue queue(Handle handle) {
        return factors.rfinfo == null ? handle.queue() : factors.rfinfo.queue();
    }

    /** The analysis lives on the rfinfo's stream, so the work is spliced into the handle's. */
    @Override
    final void run(Handle handle, ElementType<T> type) {
        Queue queue = rfinfo().queue();
        queue.follow(handle.queue());
        try {
            run(queue, type);
        } finally {
            handle.queue().follow(queue);
        }
    }

    abstract void run(Queue queue, ElementType<T> type);

    final void describeMode(Description description) {
        description.flag("rfinfo_mode", mode() == RfInfo.Mode.LU ? 1 : 2);
    }

    @Override
    void checkSizes() {
        atLeast("n", n, 0);
        atLeast("nnzT", factors.nnzT, 0);
    }

    @Override
    void checkPointers(Handle handle) {
        rfinfo();
        factors.t.requirePresent(factors.nnzT);
        Array.of("pivQ", factors.pivQ).requireIf(n > 0, 1);
        Array.of("pivP", factors.pivP).requireIf(n > 0 && mode() == RfInfo.Mode.LU, 1);
    }

    /** Matrices without entries need no values, and then nothing depends on their type. */
    @Override
    @SuppressWarnings("unchecked")
    final ElementType<T> scalarType() {
        return knownType() == null ? (ElementType<T>) typeWithoutValues() : super.scalarType();
    }

    ElementType<?> typeWithoutValues() {
        return rfinfo().analysis().type();
    }

    /** Returns the analysed factors, turned to this call's T and permutations. */
    @SuppressWarnings("unchecked") // The types are compared first.
    final CsrFactors<T> bind(ElementType<T> type) {
        RfInfo.Analysis<?> analysis = rfinfo().analysis();
        if (analysis.mode() != mode()) {
            throw new Refusal(Status.INTERNAL_ERROR, "rfinfo is in " + analysis.mode() + " mode");
        }
        Arguments.type("valT", type, analysis.type());
        Queue queue = rfinfo().queue();
        CsrMatrix<T> t = view(queue, factors.t, type, factors.nnzT);
        Buffer<Int32> columns = prefix(queue, Array.of("pivQ", factors.pivQ), ElementType.INT32, n);
        Buffer<Int32> rows = mode() == RfInfo.Mode.LU
                ? prefix(queue, Array.of("pivP", factors.pivP), ElementType.INT32, n)
                : columns;
        CsrFactors<T> bound = (CsrFactors<T>) analysis.factors();
        step("CsrFactors.rebind", () -> bound.rebind(t, rows, columns));
        return bound;
    }

    int solvedColumns() {
        return 0;
    }

    /** Also covers a permutation and a copy of the right-hand sides, so it is never below upstream's least. */
    @Override
    final long workspaceBytes(Handle handle, ElementType<?> type) {
        int columns = solvedColumns();
        long least = columns == 0 ? (long) n * Integer.BYTES : (long) n * columns * type.bytes();
        long kernels = n == 0 ? 0 : Backend.of(handle.queue().context()).csr().workspaceBytes(type, n, columns);
        return Math.max(least, kernels + Integer.BYTES);
    }
}
