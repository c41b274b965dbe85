package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.sparse.CsrAudit;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.fill.FactorPattern;

/** Applies the tests of {@link CsrAudit} on the card, without waiting. */
final class CsrAuditor<T> {
    private static final int FINDINGS_BYTES = 64;

    private final Gpu gpu;
    private final ElementType<T> type;
    private final int order;
    private final Substitution.Route route;
    private final Operand<T> probes;
    private final Buffer<?> findings;
    /** The fields of {@code Audit} in {@code csr_audit.cu}. */
    private final long[] words;

    /** The storage holds the factors, and then G in the same pattern. */
    CsrAuditor(
            DeviceArrays arrays,
            ElementType<T> type,
            FactorPattern pattern,
            Packs storage,
            DeviceSchedule substitution) {
        this.gpu = arrays.gpu;
        this.type = type;
        this.order = pattern.order;
        Mapping same = new Mapping(arrays.upload(Permutations.identity(order)), 0);
        this.route = new Substitution.Route(storage, substitution, same, same, false);
        Buffer<T> vectors = arrays.allocate(type, (long) CsrAudit.PROBES * order);
        this.probes = vectors.as(Layout.matrix(order, CsrAudit.PROBES));
        this.findings = arrays.allocate(ElementType.INT8, FINDINGS_BYTES);
        this.words = new long[] {
            order,
            pattern.cholesky ? 1 : 0,
            arrays.upload(pattern.pointers),
            arrays.upload(pattern.columns),
            arrays.upload(pattern.lowerEnds),
            arrays.upload(pattern.diagonal),
            arrays.upload(CsrAudit.mirrors(pattern)),
            arrays.upload(pattern.upperStarts),
            arrays.upload(pattern.upperColumns),
            arrays.upload(pattern.upperPositions),
            storage.address(),
            storage.address() + (long) pattern.entries() * type.bytes(),
            vectors.deviceAddress(),
            arrays.allocate(ElementType.FLOAT64, vectors.length()).deviceAddress(),
            findings.deviceAddress()
        };
    }

    /** Writes the code of the factors in the storage, and either them or NaN to {@code factors}. */
    void publish(Buffer<Int32> columnOrder, Buffer<T> factors, Buffer<Int32> code) {
        gpu.clear(findings);
        launch("multiplyUpper", CsrAudit.PROBES).integer(0).run();
        launch("judgeRows", 1)
                .real(type.epsilon())
                .real(CsrAudit.growthLimit(type))
                .real(CsrAudit.leastNormal(type))
                .run();
        solveProbes(0);
        launch("multiplyUpper", CsrAudit.PROBES).integer(1).run();
        solveProbes(1);
        launch("judgeProbes", CsrAudit.PROBES).real(type.epsilon()).run();
        launch("publishFactors", 1)
                .pointer(columnOrder)
                .pointer(factors)
                .pointer(code)
                .run();
    }

    private void solveProbes(int step) {
        launch("loadProbes", CsrAudit.PROBES).integer(step).run();
        Substitution.solve(gpu, route, probes, 0);
        launch("measureProbes", CsrAudit.PROBES).integer(step).run();
    }

    private Launch launch(String kernel, int probeCount) {
        return gpu.launch(Kernel.of("csr_audit.cu", kernel, type))
                .grid(Math.ceilDiv(order, Packs.THREADS / Packs.TEAM), probeCount)
                .block(Packs.THREADS)
                .struct(words);
    }
}
