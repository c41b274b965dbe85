package dev.ladder.cuda.sparse;

import dev.ladder.cuda.schedule.ColumnView;
import dev.ladder.cuda.schedule.EliminationSchedule;
import dev.ladder.cuda.schedule.SubstitutionSchedule;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.backend.sparse.FixedPivotFactors;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.fill.FactorPattern;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A batch of factorizations with one structure, on a card. */
final class DeviceFactors<T> implements FixedPivotFactors<T> {
    private final DeviceArrays arrays;
    private final FactorStructure structure;
    private final FactorPattern pattern;
    private final int count;
    private final FactorStorage<T> storage;
    private final Summands summands;
    private final Guard guard;
    private final Buffer<Int32> memberVerdicts;
    private final Refiner refiner;
    private final Mapping rows;
    private final Mapping columns;
    private final Direction plain;
    private final @Nullable Screening screening;
    /** Made by the first solve that needs it. */
    private @Nullable Direction transposed;

    private record Direction(DeviceSchedule schedule, Mapping in, Mapping out, Refiner.Equations equations) {}

    DeviceFactors(
            DeviceArrays arrays,
            ElementType<T> type,
            FactorStructure structure,
            @Nullable Baseline baseline,
            int count) {
        EliminationSchedule elimination = elimination(structure);
        this.arrays = arrays;
        this.structure = structure;
        this.pattern = elimination.pattern;
        this.count = count;
        this.storage = new FactorStorage<>(arrays, type, elimination, count, false);
        this.summands = Summands.of(arrays, structure.entries());
        this.guard = new Guard(arrays, type, structure, elimination);
        this.memberVerdicts = arrays.allocate(ElementType.INT32, storage.packs.members());
        int[] unsound = new int[storage.packs.members()];
        Arrays.fill(unsound, UNSOUND);
        memberVerdicts.copyFrom(Buffer.wrap(unsound));
        this.rows = new Mapping(arrays.upload(structure.rowOrder()), arrays.upload(elimination.scales));
        this.columns = new Mapping(arrays.upload(structure.columnOrder()), 0);
        Pattern matrix = structure.entries().pattern();
        ColumnView byRows = new ColumnView(matrix.pointers(), matrix.indices());
        this.plain = new Direction(
                new DeviceSchedule(arrays, SubstitutionSchedule.schedule(pattern)),
                rows,
                columns,
                equations(byRows.starts, byRows.positions, byRows.rows, structure.columnOrder()));
        this.screening = baseline == null
                ? null
                : new Screening(
                        arrays, type, pattern, baseline.inOrder(structure.columnOrder()), route(Transpose.NONE));
        long roughMarks = screening == null ? 0 : screening.roughMarks();
        this.refiner = new Refiner(arrays, type, structure.entries(), memberVerdicts.deviceAddress(), roughMarks);
    }

    private static EliminationSchedule elimination(FactorStructure structure) {
        FactorPattern pattern = FactorPattern.of(
                structure.lower(),
                structure.upper(),
                structure.blockStarts(),
                structure.entries().isHermitian());
        Pattern matrix = structure.entries().pattern();
        int[] newRows = Permutations.inverse(structure.rowOrder());
        int[] sources = new int[pattern.entries()];
        Arrays.fill(sources, EliminationSchedule.FILL);
        for (int j = 0; j < pattern.order; j++) {
            int column = structure.columnOrder()[j];
            for (int slot = matrix.pointers()[column]; slot < matrix.pointers()[column + 1]; slot++) {
                int i = newRows[matrix.indices()[slot]];
                if (!pattern.cholesky || j <= i) {
                    sources[pattern.position(i, j)] = slot;
                }
            }
        }
        double[] scales = Arrays.stream(structure.rowOrder())
                .mapToDouble(row -> structure.rowScales()[row])
                .toArray();
        return new EliminationSchedule(pattern, sources, scales, matrix.entries());
    }

    private Refiner.Equations equations(int[] starts, int[] slots, int[] unknowns, int[] orderOfUnknowns) {
        return new Refiner.Equations(
                arrays.upload(starts),
                arrays.upload(Arrays.stream(slots)
                        .map(slot -> pattern.entries() + slot)
                        .toArray()),
                arrays.upload(Permutations.select(Permutations.inverse(orderOfUnknowns), unknowns)));
    }

    @Override
    public int interleaving() {
        return count;
    }

    @Override
    public void refactor(Operand<T> values, int[] verdicts) {
        arrays.gpu.launchTogether(() -> {
            storage.refactor(values, summands);
            guard.judge(storage.packs, memberVerdicts);
        });
        if (screening == null) {
            Buffer.wrap(verdicts).copyFrom(memberVerdicts.slice(0, count));
        } else {
            screening.judge(plain.equations(), memberVerdicts, verdicts);
        }
    }

    @Override
    public void solve(Operand<T> x, Transpose transpose) {
        Substitution.solve(arrays.gpu, route(transpose), x, memberVerdicts.deviceAddress());
    }

    @Override
    public void solveRefined(Operand<T> x, Transpose transpose, Buffer<Int32> verdicts) {
        refiner.solve(route(transpose), direction(transpose).equations(), x, verdicts);
    }

    /** A^H is the conjugate of A^T, and for a Hermitian matrix, A^T is the conjugate of A. */
    private Substitution.Route route(Transpose transpose) {
        Direction direction = direction(transpose);
        boolean conjugated = transpose == (pattern.cholesky ? Transpose.TRANSPOSE : Transpose.CONJUGATE_TRANSPOSE);
        return new Substitution.Route(storage.packs, direction.schedule(), direction.in(), direction.out(), conjugated);
    }

    private synchronized Direction direction(Transpose transpose) {
        if (transpose == Transpose.NONE || pattern.cholesky) {
            return plain;
        }
        if (transposed == null) {
            Pattern matrix = structure.entries().pattern();
            int[] slots = Permutations.identity(matrix.entries());
            int[] unknowns = Arrays.copyOf(matrix.indices(), matrix.entries());
            transposed = new Direction(
                    new DeviceSchedule(arrays, SubstitutionSchedule.transposedSchedule(pattern)),
                    columns,
                    rows,
                    equations(matrix.pointers(), slots, unknowns, structure.rowOrder()));
        }
        return transposed;
    }

    @Override
    public void copyValues(int member, Buffer<T> host) {
        storage.copyMatrix(member, host);
    }

    @Override
    public void close() {
        arrays.close();
    }
}
