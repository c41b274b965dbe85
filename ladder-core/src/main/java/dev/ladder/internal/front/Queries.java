package dev.ladder.internal.front;

import dev.ladder.LogDeterminant;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.InOrderFactors;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.pivoting.Inverse;
import dev.ladder.internal.pivoting.PivotProduct;
import dev.ladder.internal.pivoting.Scalars;
import dev.ladder.internal.pivoting.band.BandRuling;
import dev.ladder.internal.pivoting.band.InverseBand;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Determinants and entries of inverses, computed on the host. Members that need no exchanges are answered from block
 * factors, which are the stored ones where those can serve, and the others from the referee's.
 */
public final class Queries<T extends Scalar> {
    private final StoredMatrices<T> stored;
    private final Matrices<T> matrices;
    private final ElementType<T> type;
    private final Backend host;

    private record Product(double logAbs, double signRe, double signIm) implements LogDeterminant {}

    /** Writes an entry of one member's inverse to an element of the memory. */
    private interface EntrySource {
        void copy(int row, int column, Memory target, long element);
    }

    public Queries(StoredMatrices<T> stored) {
        stored.requireOpen();
        this.stored = stored;
        this.matrices = stored.matrices();
        this.type = matrices.type();
        this.host = matrices.backend() instanceof CpuBackend cpu ? cpu : new CpuBackend(1, true);
    }

    /** Factors a member by the referee's means. Returns null if it fails. */
    @Nullable
    Inverse examine(int member) {
        return BandRuling.on(onHost(member).read(0), matrices.mode() != PivotMode.PIVOTED)
                .inverse();
    }

    LogDeterminant determinant(int member) {
        Objects.checkIndex(member, matrices.count());
        if (matrices.order() == 0) {
            return new Product(0, 1, 0);
        }
        Matrices<T> alone = onHost(member);
        InOrderFactors<T> own = stored.inOrder();
        Memory pivots;
        try (KernelFactors<T> made = own == null ? factorOnHost(alone) : null) {
            pivots = made != null ? inOrder(made).pivots(0) : own != null ? own.pivots(member) : null;
        }
        PivotProduct product;
        if (pivots != null) {
            Scalars numbers = new Scalars(matrices.order(), type.isComplex());
            for (int k = 0; k < numbers.length(); k++) {
                numbers.set(k, pivots.real((long) k * type.parts()), type.isComplex() ? pivots.real(2L * k + 1) : 0);
            }
            product = PivotProduct.of(numbers, 1, 0);
        } else {
            BandRuling<T> ruling = ruling(alone, 0);
            if (ruling.code() != Codes.OK) {
                throw BatchFailures.ofFactorization(member, matrices.count(), ruling.code() - 1, PivotMode.PIVOTED);
            }
            product = ruling.determinant();
        }
        return new Product(product.logAbs(), product.signRe(), product.signIm());
    }

    /** Returns the inverses' diagonal blocks of a size, which is 1 or that of the matrices' own. */
    public Buffer<T> inverseDiagonal(int blockSize) {
        return inverse(List.of(new Selection(blockSize, 0, matrices.order()))).getFirst();
    }

    /** Returns a host buffer for each selection, with one member after another. A member that fails is NaN. */
    public List<Buffer<T>> inverse(List<Selection> selections) {
        List<Buffer<T>> results = new ArrayList<>();
        for (Selection selection : selections) {
            results.add(Copies.allocate(host, type, selection.length() * matrices.count()));
        }
        if (matrices.order() > 0 && matrices.count() > 0) {
            Matrices<T> all = onHost(matrices.operands());
            InOrderFactors<T> own = stored.inOrder();
            BitSet done;
            try (KernelFactors<T> made = own == null ? factorOnHost(all) : null) {
                InOrderFactors<T> factors = made != null ? inOrder(made) : own;
                done = factors == null ? new BitSet() : invertInOrder(factors, selections, results);
            }
            for (int member = done.nextClearBit(0); member < all.count(); member = done.nextClearBit(member + 1)) {
                InverseBand band = ruling(all, member).inverseBand();
                select(band == null ? this::spoil : band::copy, member, selections, results);
            }
        }
        return List.copyOf(results);
    }

    private BitSet invertInOrder(InOrderFactors<T> factors, List<Selection> selections, List<Buffer<T>> results) {
        int size = factors.blockSize();
        int order = size * factors.blocks();
        int count = matrices.count();
        int beside = selections.size() > 1 ? order - size : 0;
        boolean direct =
                beside == 0 && selections.size() == 1 && selections.getFirst().blockSize() == size;
        try (Copies copies = new Copies(host)) {
            BlockSystem<T> blocks = new BlockSystem<>(
                    copies.zeros(type, size, beside, count),
                    direct
                            ? results.getFirst().as(Layout.matrix(size, order).batched(count, (long) size * order))
                            : copies.zeros(type, size, order, count),
                    copies.zeros(type, size, beside, count));
            BitSet done = factors.invert(blocks);
            for (int next = done.nextSetBit(0); next >= 0 && !direct; next = done.nextSetBit(next + 1)) {
                int member = next;
                select(
                        (row, column, target, element) -> copy(blocks, member, row, column, target, element),
                        member,
                        selections,
                        results);
            }
            return done;
        }
    }

    private void copy(BlockSystem<T> blocks, int member, int row, int column, Memory target, long element) {
        int size = blocks.blockSize();
        int top = row - row % size;
        boolean above = column >= top + size;
        Operand<T> source = above ? blocks.upper() : column < top ? blocks.lower() : blocks.diagonal();
        long from = source.offset(member) + (long) (above ? column - size : column) * size + row - top;
        for (int part = 0; part < type.parts(); part++) {
            target.setReal(element * type.parts() + part, ((Memory) source.buffer(0)).real(from * type.parts() + part));
        }
    }

    @SuppressWarnings("unused") // It is an EntrySource.
    private void spoil(int row, int column, Memory target, long element) {
        for (int part = 0; part < type.parts(); part++) {
            target.setReal(element * type.parts() + part, Double.NaN);
        }
    }

    private void select(EntrySource source, int member, List<Selection> selections, List<Buffer<T>> results) {
        int order = matrices.order();
        for (int k = 0; k < selections.size(); k++) {
            Selection selection = selections.get(k);
            Memory target = (Memory) results.get(k);
            long element = member * selection.length();
            for (int j = 0; j < selection.columns(); j++) {
                for (int i = 0; i < selection.blockSize(); i++) {
                    source.copy(selection.row(j, order) + i, selection.column(j, order), target, element++);
                }
            }
        }
    }

    private BandRuling<T> ruling(Matrices<T> onHost, int member) {
        return BandRuling.forQueries(onHost.read(member), matrices.mode() == PivotMode.ALLOWING_SINGULAR);
    }

    private @Nullable KernelFactors<T> factorOnHost(Matrices<T> onHost) {
        Matrices<T> form = onHost.forQueries();
        return form == null ? null : form.factor(host, Buffer.wrap(new int[form.count()]), new Recycler());
    }

    private InOrderFactors<T> inOrder(KernelFactors<T> factors) {
        return Objects.requireNonNull(factors.inOrder());
    }

    private Matrices<T> onHost(int member) {
        List<Operand<T>> members = new ArrayList<>();
        for (Operand<T> operand : matrices.operands()) {
            members.add(Copies.member(operand, member));
        }
        return onHost(members);
    }

    private Matrices<T> onHost(List<Operand<T>> operands) {
        List<Operand<T>> reachable = new ArrayList<>();
        for (Operand<T> operand : operands) {
            try (Copies packed = new Copies(matrices.backend())) {
                reachable.add(packed.onHost(operand));
            }
        }
        return matrices.over(host, reachable);
    }
}
