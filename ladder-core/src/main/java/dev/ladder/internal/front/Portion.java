package dev.ladder.internal.front;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.MemberCopy;
import dev.ladder.internal.memory.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive members of a call, some of whose operands the kernels cannot reach, such as nested arrays. On the CPU a
 * portion is copied, worked on and copied back while it is in the cache. On a GPU, one portion holds all members.
 */
public final class Portion<T extends Scalar> {
    /** The entries of the written lines: few enough for their solve to stay on one thread. */
    private static final int LINE_ENTRIES = 1 << 14;

    /** Those of all operands together: few enough for the second-level cache. */
    private static final int CACHED_ENTRIES = 1 << 16;

    /** Long members come so many at a time, to fill the lanes and to make long runs where they lie side by side. */
    private static final int LEAST_MEMBERS = 64;

    private static final int MOST_ENTRIES = 1 << 21;

    private final Backend backend;
    private final Copies copies;
    private final int first;
    private final int count;
    private final boolean whole;
    private final Buffer<Int32> codes;

    private Portion(Backend backend, Copies copies, int first, int count, boolean whole, Buffer<Int32> codes) {
        this.backend = backend;
        this.copies = copies;
        this.first = first;
        this.count = count;
        this.whole = whole;
        this.codes = codes;
    }

    /**
     * Runs the work on portions that cover the members of {@code lines}, on any of the context's threads.
     *
     * @param inputs all else that is read, each with as many members or with one for all
     * @param codes likewise, or null if the work reports nothing
     * @param grain a power of two that divides the first member of each portion, or 0 for one portion
     */
    public static <T extends Scalar> void forEach(
            Backend backend,
            Operand<T> lines,
            List<Operand<T>> inputs,
            @Nullable Buffer<Int32> codes,
            int grain,
            Consumer<Portion<T>> work) {
        Buffer<Int32> reports = codes == null ? Buffer.wrap(new int[1]) : codes;
        int size = Math.max(size(lines, inputs), grain);
        // The last takes the remainder, because a few long lines alone would be split, and so rounded differently.
        int portions = lines.count() / size;
        if (grain == 0 || portions < 2 || !(backend instanceof CpuBackend host)) {
            try (Copies copies = new Copies(backend)) {
                work.accept(new Portion<>(backend, copies, 0, lines.count(), true, reports));
            }
            return;
        }
        boolean shareable = isShareable(lines.buffers()) && isShareable(List.of(reports));
        for (Operand<T> input : inputs) {
            shareable &= isShareable(input.buffers());
        }
        Memory outcomes = (Memory) reports;
        outcomes.clear();
        AtomicInteger next = new AtomicInteger();
        Cpu cpu = host.cpu();
        cpu.run("portions", Math.min(cpu.threads(), portions), shareable, (_, _) -> {
            Recycler memory = new Recycler();
            Copies copies = new Copies(backend, memory);
            int[] outcome = new int[1];
            for (int k = next.getAndIncrement(); k < portions; k = next.getAndIncrement()) {
                int first = k * size;
                int count = k == portions - 1 ? lines.count() - first : size;
                Buffer<Int32> own = reports.length() == 1 ? Buffer.wrap(outcome) : reports.slice(first, count);
                work.accept(new Portion<>(backend, copies, first, count, false, own));
                memory.recycle();
                if (outcome[0] != Codes.OK) {
                    synchronized (outcomes) {
                        outcomes.setInteger(0, Codes.worse(outcomes.integer(0), outcome[0]));
                    }
                }
            }
        });
    }

    private static <T> int size(Operand<T> lines, List<Operand<T>> inputs) {
        long written = (long) lines.layout().rows() * lines.layout().columns();
        long all = written;
        for (Operand<T> input : inputs) {
            all += Operands.isShared(input)
                    ? 0
                    : (long) input.layout().rows() * input.layout().columns();
        }
        long cached = Math.min(LINE_ENTRIES / written, CACHED_ENTRIES / all);
        return (int) Long.highestOneBit(Math.max(cached, Math.clamp(MOST_ENTRIES / written, 1, LEAST_MEMBERS)));
    }

    private static boolean isShareable(List<? extends Buffer<?>> buffers) {
        for (Buffer<?> buffer : buffers) {
            if (buffer instanceof Memory memory && !memory.isShareable()) {
                return false;
            }
        }
        return true;
    }

    int first() {
        return first;
    }

    int count() {
        return count;
    }

    /** Returns a code for each of these members, or one for all, as the call has. */
    public Buffer<Int32> codes() {
        return codes;
    }

    /** Returns the matrices of these members, or the one for all. */
    public Matrices<T> of(Matrices<T> matrices) {
        if ((whole || matrices.count() == 1) && Copies.areReachable(backend, matrices.operands())) {
            return matrices;
        }
        List<Operand<T>> operands = new ArrayList<>();
        for (Operand<T> operand : matrices.operands()) {
            operands.add(of(operand));
        }
        return matrices.over(backend, operands);
    }

    /** Returns these members of an operand, or its one member for all, where the kernels can reach them. */
    public Operand<T> of(Operand<T> operand) {
        if (whole || operand.count() == 1) {
            return Copies.isReachable(backend, operand) ? operand : copies.of(operand);
        }
        if (Operands.isShared(operand)) {
            Operand<T> member = of(Copies.member(operand, 0));
            return repeated(member, 0, 0);
        }
        Operand<T> part = roomFor(operand);
        if (!isView(operand)) {
            MemberCopy.load(operand, first, part);
        }
        return part;
    }

    /** As {@link #of(Operand)}, for an operand that is only written. */
    public Operand<T> roomFor(Operand<T> operand) {
        if (whole && Copies.isReachable(backend, operand)) {
            return operand;
        }
        return isView(operand)
                ? repeated(operand, first, new Lines.Members(operand, 0).lineStep())
                : copies.room(
                        operand.type(),
                        Copies.packedLike(operand, operand.layout().rows(), count));
    }

    /** Writes back what {@link #of(Operand)} or {@link #roomFor} gave for an operand. */
    public void store(Operand<T> part, Operand<T> operand) {
        if (whole ? !Copies.isReachable(backend, operand) : !isView(operand)) {
            MemberCopy.store(Copies.downloaded(part), operand, first);
        }
    }

    /** Returns whether these members can stay where they are, evenly spaced in one buffer. */
    private boolean isView(Operand<T> operand) {
        return Copies.isReachable(backend, operand) && new Lines.Members(operand, 0).run(first) >= count;
    }

    private Operand<T> repeated(Operand<T> operand, int member, long stride) {
        Layout layout = Copies.member(operand, member).layout();
        return operand.buffer(member).as(layout.batched(count, stride));
    }
}
