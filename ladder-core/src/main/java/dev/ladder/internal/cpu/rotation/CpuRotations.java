package dev.ladder.internal.cpu.rotation;

import static dev.ladder.internal.cpu.runtime.Operands.isPlain;
import static dev.ladder.internal.cpu.runtime.Operands.isShareable;
import static dev.ladder.internal.cpu.runtime.Operands.read;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.RotationKernels;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Tiers;
import java.util.function.IntConsumer;

/** Cuts batches of rotations into pieces for the threads. */
public final class CpuRotations implements RotationKernels {
    private static final int PAIRS_PER_PIECE = 1 << 15;
    private static final int GENERATED_PER_PIECE = 1 << 11;
    private static final Tiers TIERS = new Tiers();

    private final Cpu cpu;

    /** Sets a member's H, or returns false if it is the identity. */
    private interface Coefficients {
        boolean load(int member, Pairs pairs);
    }

    public CpuRotations(Cpu cpu) {
        this.cpu = cpu;
    }

    @Override
    public <T> void rot(Operand<T> x, Operand<T> y, Operand<?> c, Operand<?> s) {
        transform("rot", x, y, isShareable(c) && isShareable(s), (member, h) -> {
            h.h11 = read(c, member, 0, 0);
            h.h22 = h.h11;
            h.h12Re = read(s, member, 0, 0);
            h.h12Im = read(s, member, 0, 1);
            h.h21Re = -h.h12Re;
            h.h21Im = h.h12Im;
            return true;
        });
    }

    @Override
    public <T> void rotm(Operand<T> x, Operand<T> y, Operand<T> param) {
        transform("rotm", x, y, isShareable(param), (member, h) -> {
            double flag = read(param, member, 0, 0);
            if (flag == -2) {
                return false;
            }
            h.h11 = flag == 0 ? 1 : read(param, member, 1, 0);
            h.h21Re = flag <= 0 ? read(param, member, 2, 0) : -1;
            h.h12Re = flag <= 0 ? read(param, member, 3, 0) : 1;
            h.h22 = flag == 0 ? 1 : read(param, member, 4, 0);
            return true;
        });
    }

    private <T> void transform(String name, Operand<T> x, Operand<T> y, boolean shareable, Coefficients coefficients) {
        int length = x.layout().rows();
        boolean inOrder = x.layout().increment() == 0 || y.layout().increment() == 0;
        int pairsPerPiece = inOrder ? length : Math.min(length, PAIRS_PER_PIECE);
        int piecesPerMember = Math.ceilDiv(length, pairsPerPiece);
        int membersPerPiece = Math.max(1, PAIRS_PER_PIECE / length);
        int pieces = Math.multiplyExact(Math.ceilDiv(x.count(), membersPerPiece), piecesPerMember);

        boolean adjacent = Math.abs(x.layout().increment()) == 1
                && x.layout().increment() == y.layout().increment();
        int vectorLanes = cpu.lanes(x.type());
        boolean plain = isPlain(x) && isPlain(y);
        PairKernel tail = PairKernel.VARIANTS.scalar(x.type(), plain);

        cpu.run(name, pieces, shareable && isShareable(x) && isShareable(y), (piece, _) -> {
            int first = piece / piecesPerMember * membersPerPiece;
            int end = first + Math.min(membersPerPiece, x.count() - first);
            int from = piece % piecesPerMember * pairsPerPiece;
            int to = from + Math.min(pairsPerPiece, length - from);
            Pairs pairs = new Pairs(x, y);
            Tiers.Work members = (firstMember, endMember, vectors) -> {
                int lanes = vectors ? vectorLanes : 1;
                int whole = to - (to - from) % lanes;
                PairKernel body = PairKernel.VARIANTS.withLanes(lanes, x.type(), plain);
                for (int member = firstMember; member < endMember; member++) {
                    if (coefficients.load(member, pairs)) {
                        pairs.moveTo(member);
                        body.transform(pairs, from, whole);
                        if (whole < to) {
                            tail.transform(pairs, whole, to);
                        }
                    }
                }
            };
            if (adjacent && length >= vectorLanes) {
                TIERS.run(cpu, x.type(), plain, first, end, 1, 4.0 * (to - from), members);
            } else {
                members.run(first, end, false);
            }
        });
    }

    @Override
    public <T> void rotg(Operand<T> a, Operand<T> b, Operand<?> c, Operand<T> s) {
        boolean shareable = isShareable(a) && isShareable(b) && isShareable(c) && isShareable(s);
        forEachMember("rotg", a.count(), shareable, new Givens(a, b, c, s)::generate);
    }

    @Override
    public <T> void rotmg(Operand<T> d1, Operand<T> d2, Operand<T> x1, Operand<T> y1, Operand<T> param) {
        boolean shareable =
                isShareable(d1) && isShareable(d2) && isShareable(x1) && isShareable(y1) && isShareable(param);
        forEachMember("rotmg", d1.count(), shareable, new ModifiedGivens(d1, d2, x1, y1, param)::generate);
    }

    private void forEachMember(String name, int count, boolean shareable, IntConsumer action) {
        cpu.run(name, Math.ceilDiv(count, GENERATED_PER_PIECE), shareable, (piece, _) -> {
            int first = piece * GENERATED_PER_PIECE;
            for (int i = 0; i < Math.min(GENERATED_PER_PIECE, count - first); i++) {
                action.accept(first + i);
            }
        });
    }
}
