package dev.ladder.internal.cpu.sparse.columns.selected;

import dev.ladder.data.ElementType;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.sparse.CsrAudit;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.cpu.sparse.SparseColumns;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.cpu.sparse.columns.Route;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Solves for sparse right-hand sides and chosen unknowns by the sparse vector method (Tinney, Brandwajn and Chan, IEEE
 * Trans. Power Appar. Syst. 104, 1985): forwards at the pivots that the right-hand sides reach, and backwards at those
 * that the unknowns reach. One thread's work space, which is zero between calls so that none has to clear it all.
 */
public final class ReachSolver {
    private static final Tiers TIERS = new Tiers();

    /** About the share of the factors that a right-hand side meets. */
    private static final double USUAL_REACH = 0.1;

    private final Cpu cpu;
    private final ElementType<?> type;
    private final int[] list;
    private final BitSet reached = new BitSet();
    private Memory x;

    public ReachSolver(Cpu cpu, ElementType<?> type, int order) {
        this.cpu = cpu;
        this.type = type;
        list = new int[order];
        x = Scratch.newMemory(type, order);
    }

    /**
     * Writes the wanted rows of the solutions, column by column. Returns the columns that met numbers near or beyond the
     * ends of the type's range, whose results mean nothing.
     */
    public BitSet solve(ColumnFactors factors, SparseColumns b, int[] wanted, Transpose transpose, Memory result) {
        Call call = new Call(factors, b, wanted, transpose, result);
        if (b.count() == 1) {
            call.run(0, 1, false);
        } else {
            TIERS.run(cpu, type, true, 0, b.count(), vectorLanes(), USUAL_REACH * factors.entries(), call);
        }
        return call.doubtful;
    }

    /** Indices and branches cost as much as the arithmetic, so real types take two vectors. */
    private int vectorLanes() {
        return cpu.lanes(type) * (type.isComplex() ? 1 : 2);
    }

    /** Lists a set's members, and returns their number. */
    private int list(BitSet set) {
        int count = 0;
        for (int k = set.nextSetBit(0); k >= 0; k = set.nextSetBit(k + 1)) {
            list[count++] = k;
        }
        return count;
    }

    private final class Call implements Tiers.Work {
        final BitSet doubtful = new BitSet();
        private final ColumnFactors factors;
        private final ColumnIndices indices;
        private final SparseColumns b;
        private final Memory result;
        private final boolean transposed;

        /** Aᴴ x = b is Aᵀ conj(x) = conj(b). For a Hermitian A, Aᵀ x = b is A conj(x) = conj(b). */
        private final double imaginarySign;

        private final Route route;
        private final int[] inPositions;
        private final int[] outPositions;

        /** The wanted pivots, each once. */
        private final int[] wanted;

        /** The pivots whose unknowns must be computed, in ascending order. */
        private final int[] needed;

        private final int parts = type.parts();

        /** How many pivots the current right-hand sides have reached. The list holds them. */
        private int visited;

        Call(ColumnFactors factors, SparseColumns b, int[] wantedRows, Transpose transpose, Memory result) {
            this.factors = factors;
            this.b = b;
            this.result = result;
            indices = factors.indices;
            transposed = !indices.hermitian && transpose != Transpose.NONE;
            imaginarySign =
                    transpose == (indices.hermitian ? Transpose.TRANSPOSE : Transpose.CONJUGATE_TRANSPOSE) ? -1 : 1;
            route = indices.route(transposed);
            inPositions = transposed ? indices.columnPositions() : indices.positions;
            outPositions = Permutations.select(transposed ? indices.positions : indices.columnPositions(), wantedRows);
            BitSet pulled = new BitSet();
            for (int k : outPositions) {
                pulled.set(k);
            }
            wanted = Arrays.copyOf(list, list(pulled));
            route.down().extend(pulled, 0, indices.order);
            pulled.or(route.handed());
            needed = Arrays.copyOf(list, list(pulled));
        }

        @Override
        public void run(int from, int to, boolean vectors) {
            int lanes = vectors ? vectorLanes() : 1;
            if (x.byteSize() < (long) indices.order * lanes * type.bytes()) {
                x = Scratch.newMemory(type, (long) indices.order * lanes);
            }
            ReachKernel kernel = ReachKernel.VARIANTS.withLanes(lanes, type, true);
            for (int first = from; first < to; first += lanes) {
                int count = Math.min(lanes, to - first);
                for (int lane = 0; lane < count; lane++) {
                    load(first + lane, lanes, lane);
                }
                substitute(kernel);
                for (int lane = 0; lane < count; lane++) {
                    store(first + lane, lanes, lane);
                }
                kernel.clear(needed, 0, needed.length, x);
                kernel.clear(list, 0, visited, x);
                visited = 0;
                reached.clear();
            }
        }

        private void load(int column, int lanes, int lane) {
            double least = CsrAudit.leastNormal(type) / type.epsilon();
            for (int p = b.starts()[column]; p < b.starts()[column + 1]; p++) {
                int k = inPositions[b.rows()[p]];
                double scale = transposed ? 1 : indices.scales[k];
                double size = 0;
                double pivot = 0;
                for (int part = 0; part < parts; part++) {
                    int index = (k * parts + part) * lanes + lane;
                    double value = b.values()[p * parts + part] * (part == 0 ? 1 : imaginarySign);
                    Reals.set(x, index, Reals.get(x, index) + value * scale);
                    size += Math.abs(value);
                    pivot += Math.abs(Reals.get(factors.pivots, k * parts + part));
                }
                double scaled = transposed ? size / pivot : size * scale;
                if (size != 0 && !(scaled >= least && scaled <= 1 / least)) {
                    doubtful.set(column);
                }
                reached.set(k);
            }
        }

        /** With G = L Ũ D the division comes last, with its transpose first, and with L D Lᴴ in the middle. */
        private void substitute(ReachKernel kernel) {
            if (transposed) {
                kernel.divide(factors.pivots, list, 0, list(reached), x);
            }
            int[] blockStarts = indices.structure.blockStarts();
            int next = transposed ? reached.nextSetBit(0) : reached.length() - 1;
            while (next >= 0) {
                int block = indices.blockOf(next);
                solveBlock(kernel, blockStarts[block], blockStarts[block + 1]);
                next = transposed
                        ? reached.nextSetBit(blockStarts[block + 1])
                        : reached.previousSetBit(blockStarts[block] - 1);
            }
            if (!transposed && !indices.hermitian) {
                kernel.divide(factors.pivots, wanted, 0, wanted.length, x);
            }
        }

        private void solveBlock(ReachKernel kernel, int from, int to) {
            int start = visited;
            visited = route.up().extend(reached, from, to, list, start);
            kernel.push(route.up(), factors.entries, list, start, visited, x);
            if (indices.hermitian) {
                kernel.divide(factors.pivots, list, start, visited, x);
            }
            int first = neededBefore(from);
            int end = neededBefore(to);
            kernel.pull(route.down(), factors.entries, indices.hermitian, needed, first, end, x);
            if (!route.handed().isEmpty()) {
                kernel.push(route.across(), factors.entries, needed, first, end, x);
                for (int n = first; n < end; n++) {
                    route.across().addTargets(needed[n], reached);
                }
            }
        }

        private int neededBefore(int pivot) {
            int found = Arrays.binarySearch(needed, pivot);
            return found < 0 ? -found - 1 : found;
        }

        private void store(int column, int lanes, int lane) {
            for (int i = 0; i < outPositions.length; i++) {
                int k = outPositions[i];
                double scale = transposed ? indices.scales[k] : 1;
                for (int part = 0; part < parts; part++) {
                    int index = (column * outPositions.length + i) * parts + part;
                    double value = Reals.get(x, (k * parts + part) * lanes + lane) * scale;
                    // Adding zero gives a zero one sign, whichever pivots the other lanes have reached.
                    Reals.set(result, index, (part == 0 ? value : value * imaginarySign) + 0.0);
                    if (!Double.isFinite(Reals.get(result, index))) {
                        doubtful.set(column);
                    }
                }
            }
        }
    }
}
