package dev.ladder.internal.cpu.sparse.columns.straight;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.VectorUse;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.cpu.sparse.columns.tape.TapedFactors;
import dev.ladder.internal.cpu.sparse.columns.tape.Tapes;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The real LU factors of one small matrix, which get {@link StraightCode} once they have been refactored often. Its class
 * is hidden, and unloaded with them. Where classes cannot be defined, the tapes stay in use.
 */
public final class StraightFactors extends TapedFactors implements NumericFactors.Shortcut {
    /** Longer code is fetched no faster than a tape is played. Counted in entries and products. */
    private static final int MOST_WORK = 24_000;

    /** About a tenth of a second of tapes. */
    private static final int WORK_BEFORE_CODE = 50_000_000;

    /** What a call costs beside its arithmetic. */
    private static final int CALL_WORK = 200;

    private static final int NEVER = -1;

    /** Counts down to the probation, which programs that do their own warm-up skip. */
    private int factorizationsLeft;

    private @Nullable StraightCode code;
    private @Nullable Probation probation;
    private boolean solvesStraight;

    /** For each run, a slot that was once its largest entry of G, with its row's scale. */
    private int[] slots = {};

    private double[] scales = {};

    public StraightFactors(Cpu cpu, ElementType<?> type, Tapes shared) {
        super(cpu, type, shared, 1);
        long work = indices.entriesOf(0, indices.order);
        for (int p = 0; p < indices.upperStarts[indices.order]; p++) {
            work += indices.lowerStarts[indices.upperRows[p] + 1] - indices.lowerStarts[indices.upperRows[p]];
        }
        factorizationsLeft = work > MOST_WORK ? NEVER : (int) (WORK_BEFORE_CODE / (work + CALL_WORK));
    }

    /** Returns whether factors of this kind may ever get code. */
    public static boolean mayServe(ElementType<?> type, ColumnIndices indices, int lanes) {
        return lanes == 1
                && !type.isComplex()
                && !indices.hermitian
                && indices.order > 0
                && indices.entriesOf(0, indices.order) <= MOST_WORK;
    }

    @Override
    public void joinBatch() {
        super.joinBatch();
        factorizationsLeft = NEVER;
    }

    @Override
    public void factor(Memory values, Progress progress) {
        if (factorizationsLeft != NEVER && factorizationsLeft-- == 0) {
            if (VectorUse.configured() == VectorUse.ALWAYS) {
                write(values);
            } else {
                probation = new Probation();
            }
        }
        Probation trial = probation;
        if (trial == null) {
            factorBy(code, values, progress);
            return;
        }
        if (trial.allowsCode() && code == null) {
            write(values);
        }
        long start = System.nanoTime();
        factorBy(trial.allowsCode() ? code : null, values, progress);
        boolean refused = trial.allowsCode() && code == null;
        probation = refused || trial.passes(System.nanoTime() - start) ? null : trial;
    }

    /** The guard of the tapes has the last word, unless the code's bound shows that it would pass. */
    private void factorBy(@Nullable StraightCode straight, Memory values, Progress progress) {
        solvesStraight = straight != null;
        if (straight != null
                && factorStraight(straight, values) < indices.structure.instabilityLimit() * leastRunSize(values)) {
            Reals.set(instabilities, 0, 0);
            progress.finished(0, indices.order);
        } else {
            super.factor(values, progress);
        }
    }

    private double factorStraight(StraightCode straight, Memory values) {
        return type.isSinglePrecision()
                ? straight.factor(values.floats, entries.floats, pivots.floats)
                : straight.factor(values.doubles, entries.doubles, pivots.doubles);
    }

    /** Returns at most 1, and at most the largest entry of G in any run. */
    private double leastRunSize(Memory values) {
        double least = 1;
        for (int run = 0; run < slots.length; run++) {
            least = Math.min(least, Math.abs(Reals.get(values, slots[run])) * scales[run]);
        }
        return least;
    }

    private void write(Memory values) {
        int[] runStarts = shared.runStarts();
        Pattern matrix = indices.structure.entries().pattern();
        slots = new int[runStarts.length - 1];
        scales = new double[slots.length];
        for (int run = 0, j = 0; run < slots.length; run++) {
            for (; j < runStarts[run + 1]; j++) {
                int column = columnOrder()[j];
                for (int p = matrix.pointers()[column]; p < matrix.pointers()[column + 1]; p++) {
                    double scale = indices.structure.rowScales()[matrix.indices()[p]];
                    if (Math.abs(Reals.get(values, p)) * scale
                            > Math.abs(Reals.get(values, slots[run])) * scales[run]) {
                        slots[run] = p;
                        scales[run] = scale;
                    }
                }
            }
        }
        try {
            code = StraightWriter.write(indices, type.isSinglePrecision());
        } catch (ReflectiveOperationException | LinkageError | UnsupportedOperationException | SecurityException _) {
            code = null;
        }
    }

    @Override
    public @Nullable Shortcut shortcut() {
        return solvesStraight ? this : null;
    }

    @Override
    public void substitute(Memory b, Memory work, Memory x) {
        if (type.isSinglePrecision()) {
            Objects.requireNonNull(code).substitute(entries.floats, pivots.floats, b.floats, work.floats, x.floats);
        } else {
            Objects.requireNonNull(code)
                    .substitute(entries.doubles, pivots.doubles, b.doubles, work.doubles, x.doubles);
        }
    }

    @Override
    public void subtractProduct(Memory values, Memory x, Memory r) {
        if (type.isSinglePrecision()) {
            Objects.requireNonNull(code).subtractProduct(values.floats, x.floats, r.floats);
        } else {
            Objects.requireNonNull(code).subtractProduct(values.doubles, x.doubles, r.doubles);
        }
    }
}
