package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.sparse.Capacity;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.cpu.sparse.columns.straight.StraightFactors;
import dev.ladder.internal.cpu.sparse.columns.tape.TapedFactors;
import dev.ladder.internal.cpu.sparse.columns.tape.Tapes;
import dev.ladder.internal.cpu.sparse.supernodal.SupernodalAnalysis;
import dev.ladder.internal.cpu.sparse.supernodal.SupernodalFactors;
import dev.ladder.internal.symbolic.Pattern;

/** How the factors with one pivot order are stored and computed. Immutable. */
public sealed interface Scheme {
    /** Dense kernels pay from about this many operations for each entry of the factors. */
    double HEAVY_FLOPS_PER_ENTRY = 40;

    /** They work on the pattern of G + Gᵀ, which may cost this many times the operations and still pay. */
    double MOST_WASTE = 3;

    static boolean isHeavy(double flops, long entries) {
        return flops > HEAVY_FLOPS_PER_ENTRY * entries;
    }

    /** Returns the faster scheme for a structure. */
    static Scheme of(FactorStructure structure) {
        boolean hermitian = structure.entries().isHermitian();
        Pattern lower = structure.lower();
        Pattern upper = structure.upper();
        long updates = 0;
        for (int p = 0, end = upper.entries(); p < end; p++) {
            updates += lower.count(upper.indices()[p]);
        }
        double flops = hermitian ? updates : 2.0 * updates;
        if (isHeavy(flops, (long) lower.entries() + (hermitian ? 0 : upper.entries()) + structure.order())) {
            Pattern matrix = structure.entries().pattern();
            SupernodalAnalysis analysis = hermitian
                    ? SupernodalAnalysis.ofCholesky(matrix, structure.columnOrder())
                    : SupernodalAnalysis.ofLu(
                            matrix, structure.rowOrder(), structure.columnOrder(), structure.blockStarts());
            if (analysis.flops() <= MOST_WASTE * flops) {
                return new Supernodal(analysis, structure.rowScales(), structure.blockStarts());
            }
        }
        return new Columns(structure);
    }

    /** Returns how many members of a batch of {@code count} share one set of factors. It has no bearing on rounding. */
    int lanes(Cpu cpu, ElementType<?> type, int count);

    /** Returns room for the factors of {@code values}, not yet computed. */
    FactoredMatrix allocate(Cpu cpu, ElementType<?> type, MatrixValues values);

    /** Compressed columns, for little fill. */
    record Columns(Tapes tapes) implements Scheme {
        public Columns(FactorStructure structure) {
            this(new Tapes(new ColumnIndices(structure)));
        }

        /** With fewer lanes, indices and branches cost as much as the arithmetic, so a group takes two vectors. */
        private static final int AMPLE_LANES = 8;

        @Override
        public int lanes(Cpu cpu, ElementType<?> type, int count) {
            int lanes = cpu.lanes(type);
            boolean narrow = lanes > 1 && lanes < AMPLE_LANES && !type.isComplex();
            boolean plenty = count % (2 * lanes) == 0 && count / (2 * lanes) >= cpu.threads();
            return narrow && plenty ? 2 * lanes : lanes;
        }

        @Override
        public FactoredMatrix allocate(Cpu cpu, ElementType<?> type, MatrixValues values) {
            NumericFactors factors = StraightFactors.mayServe(type, tapes.indices, values.lanes)
                    ? new StraightFactors(cpu, type, tapes)
                    : new TapedFactors(cpu, type, tapes, values.lanes);
            return new FactoredMatrix(values, factors, tapes.indices.scales);
        }
    }

    /** Dense panels, for heavy fill. They use the lanes within one matrix. */
    @SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
    record Supernodal(SupernodalAnalysis analysis, double[] rowScales, int[] blockStarts) implements Scheme {
        @Override
        public int lanes(Cpu cpu, ElementType<?> type, int count) {
            return 1;
        }

        @Override
        public FactoredMatrix allocate(Cpu cpu, ElementType<?> type, MatrixValues values) {
            Capacity.require(type, analysis.storedScalars(), (double) analysis.storedScalars() * type.bytes());
            NumericFactors factors = new SupernodalFactors(cpu, type, analysis, rowScales);
            return new FactoredMatrix(values, factors, FactoredMatrix.inOrder(rowScales, factors.rowOrder()));
        }
    }
}
