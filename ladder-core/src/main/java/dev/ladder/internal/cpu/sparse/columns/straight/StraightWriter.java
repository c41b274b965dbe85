package dev.ladder.internal.cpu.sparse.columns.straight;

import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.symbolic.Pattern;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Unrolls the general kernels for one pattern and pivot order (Gustavson, Liniger and Willoughby, J. ACM 17, 1970). Each
 * number takes the same operations in the same order as there.
 */
final class StraightWriter {
    private final ColumnIndices indices;
    private final Pattern matrix;
    private final boolean single;
    private final int order;
    private final int stored;

    /** A product of an entry with an element of a vector. */
    private record Term(int entry, int element) {}

    private StraightWriter(ColumnIndices indices, boolean single) {
        this.indices = indices;
        this.single = single;
        matrix = indices.structure.entries().pattern();
        order = indices.order;
        stored = (int) indices.storedEntries();
    }

    /** Returns null if a row or column is too long for a method. */
    static @Nullable StraightCode write(ColumnIndices indices, boolean single) throws ReflectiveOperationException {
        StraightWriter writer = new StraightWriter(indices, single);
        List<Routine> routines = List.of(writer.factor(), writer.substitute(), writer.subtractProduct());
        if (!routines.stream().allMatch(Routine::fits)) {
            return null;
        }
        ClassDesc parent = ClassDesc.of(StraightCode.class.getName());
        ClassDesc self = ClassDesc.of(StraightCode.class.getName() + "OfOrder" + indices.order);
        byte[] bytes = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS).build(self, owner -> {
            owner.withSuperclass(parent).withFlags(ClassFile.ACC_FINAL);
            owner.withMethodBody(ConstantDescs.INIT_NAME, ConstantDescs.MTD_void, 0, body -> {
                body.aload(0)
                        .invokespecial(parent, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                        .return_();
            });
            routines.forEach(routine -> routine.writeTo(owner, self));
        });
        Class<?> made = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
        return (StraightCode) made.getDeclaredConstructor().newInstance();
    }

    private Routine factor() {
        Routine code = new Routine("factor", single, true, matrix.entries(), stored, order);
        for (int j = 0; j < order; j++) {
            int column = j;
            int blockStart = indices.structure.blockStarts()[indices.blockOf(j)];
            int operations = 2 * (int) indices.entriesOf(j, j + 1) + 2;
            for (int p = indices.upperStarts[j]; p < indices.upperStarts[j + 1]; p++) {
                int k = indices.upperRows[p];
                operations += k < blockStart ? 0 : indices.lowerStarts[k + 1] - indices.lowerStarts[k];
            }
            code.add(operations, () -> factorColumn(code, column, blockStart));
        }
        return code;
    }

    /** Each entry of the column is a variable. */
    private void factorColumn(Routine code, int j, int blockStart) {
        int values = 0;
        int entries = 1;
        int pivots = 2;
        int size = (int) indices.entriesOf(j, j + 1);
        int[] rows = new int[size];
        int above = indices.upperStarts[j + 1] - indices.upperStarts[j];
        System.arraycopy(indices.upperRows, indices.upperStarts[j], rows, 0, above);
        rows[above] = j;
        System.arraycopy(indices.lowerRows, indices.lowerStarts[j], rows, above + 1, size - above - 1);
        boolean[] given = new boolean[size];
        int column = indices.structure.columnOrder()[j];
        for (int p = matrix.pointers()[column]; p < matrix.pointers()[column + 1]; p++) {
            int row = indices.positions[matrix.indices()[p]];
            int variable = Arrays.binarySearch(rows, row);
            code.load(values, p).scale(indices.scales[row]).set(variable);
            given[variable] = true;
        }
        for (int variable = 0; variable < size; variable++) {
            if (!given[variable]) {
                code.constant(0).set(variable);
            }
        }
        for (int u = 0; u < above; u++) {
            int k = rows[u];
            for (int q = indices.lowerStarts[k]; k >= blockStart && q < indices.lowerStarts[k + 1]; q++) {
                int target = Arrays.binarySearch(rows, indices.lowerRows[q]);
                code.get(target).load(entries, q).get(u).times().minus().set(target);
            }
        }
        int reciprocal = size;
        code.aim(pivots, j)
                .get(above)
                .store()
                .constant(1)
                .get(above)
                .dividedBy()
                .set(reciprocal);
        code.get(reciprocal).constant(0).times().get(above).minus().measure();
        for (int u = 0; u < above; u++) {
            code.aim(entries, indices.upperOffset + indices.upperStarts[j] + u);
            code.get(u).get(reciprocal).times().store().get(u).measure();
        }
        for (int l = above + 1; l < size; l++) {
            code.get(l).get(above).dividedBy().set(l);
            code.aim(entries, indices.lowerStarts[j] + l - above - 1)
                    .get(l)
                    .store()
                    .get(l)
                    .measure();
        }
    }

    /** A row takes its terms from later sweeps and from L on the way down, and the rest on the way up. */
    private Routine substitute() {
        int entries = 0;
        int pivots = 1;
        int b = 2;
        int work = 3;
        int x = 4;
        Routine code = new Routine("substitute", single, false, stored, order, order, order, order);
        List<List<Term>> lower = termsByRow(indices.lowerStarts, indices.lowerRows, 0);
        List<List<Term>> upper = termsByRow(indices.upperStarts, indices.upperRows, indices.upperOffset);
        int[] starts = indices.sweepStarts;
        for (int sweep = starts.length - 2; sweep >= 0; sweep--) {
            int end = starts[sweep + 1];
            for (int k = starts[sweep]; k < end; k++) {
                int i = k;
                List<Term> terms = new ArrayList<>(upper.get(i).reversed());
                terms.removeIf(term -> term.element < end);
                terms.addAll(lower.get(i));
                code.add(terms.size() + 1, () -> {
                    code.aim(work, i).load(b, indices.structure.rowOrder()[i]).scale(indices.scales[i]);
                    subtract(code, terms, entries, work).store();
                });
            }
            for (int k = end - 1; k >= starts[sweep]; k--) {
                int i = k;
                List<Term> terms = new ArrayList<>(upper.get(i).reversed());
                terms.removeIf(term -> term.element >= end);
                code.add(terms.size() + 2, () -> {
                    if (!terms.isEmpty()) {
                        subtract(code.aim(work, i).load(work, i), terms, entries, work)
                                .store();
                    }
                    code.aim(x, indices.structure.columnOrder()[i])
                            .load(work, i)
                            .load(pivots, i)
                            .dividedBy()
                            .store();
                });
            }
        }
        return code;
    }

    private Routine subtractProduct() {
        int values = 0;
        int x = 1;
        int r = 2;
        Routine code = new Routine("subtractProduct", single, false, matrix.entries(), order, order);
        List<List<Term>> rows = termsByRow(matrix.pointers(), matrix.indices(), 0);
        for (int k = 0; k < order; k++) {
            int i = k;
            code.add(
                    rows.get(i).size() + 1,
                    () -> subtract(code.aim(r, i).load(r, i), rows.get(i), values, x)
                            .store());
        }
        return code;
    }

    private static Routine subtract(Routine code, List<Term> terms, int entries, int vector) {
        terms.forEach(term -> code.load(entries, term.entry)
                .load(vector, term.element)
                .times()
                .minus());
        return code;
    }

    /** Returns each row's terms, with their columns ascending. */
    private List<List<Term>> termsByRow(int[] starts, int[] rows, int offset) {
        List<List<Term>> terms = new ArrayList<>();
        for (int i = 0; i < order; i++) {
            terms.add(new ArrayList<>());
        }
        for (int j = 0; j < order; j++) {
            for (int p = starts[j]; p < starts[j + 1]; p++) {
                terms.get(rows[p]).add(new Term(offset + p, j));
            }
        }
        return terms;
    }
}
