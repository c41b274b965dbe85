package dev.ladder.internal.cpu.block;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockRows.Kept;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.memory.Memory;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What the threads of a call share, and the dealing of its tasks to them and to the tiers. A thread sets a tier up once,
 * so that a call allocates the same whatever the batch.
 */
final class BlockCall<T> implements Cpu.Task {
    enum Job {
        FACTOR_AND_SOLVE("blockFactorAndSolve"),
        FACTOR("blockFactor"),
        SOLVE("blockSolve"),
        FACTOR_IN_PLACE("blockFactor"),
        SOLVE_IN_PLACE("blockSolve"),
        INVERT("blockInvert");

        private final String kernel;

        Job(String kernel) {
            this.kernel = kernel;
        }
    }

    @FunctionalInterface
    interface Step<T> {
        void run(BlockGroupSolver<T> solver, int task);
    }

    final Job job;
    final BlockPlan plan;
    final BlockSystem<T> system;
    final BlockSides.Source<T> sides;

    /** Null in an unpivoted call. */
    final @Nullable Rulings<T> rulings;

    private final Cpu cpu;
    private final Memory codes;
    private final AtomicLong claimed = new AtomicLong();
    private @Nullable Step<T> step;
    private int tasks;
    private double workPerTask;

    /** Goes on from the codes that the buffer holds. */
    BlockCall(
            Cpu cpu,
            Job job,
            BlockSystem<T> system,
            BlockSides.Source<T> sides,
            @Nullable Rulings<T> rulings,
            Buffer<Int32> codes) {
        this.cpu = cpu;
        this.job = job;
        this.plan = BlockPlan.of(cpu, system);
        this.system = system;
        this.sides = sides;
        this.rulings = rulings;
        this.codes = Operands.memory(codes);
    }

    Kept kept() {
        if (job == Job.FACTOR_IN_PLACE || job == Job.SOLVE_IN_PLACE) {
            return Kept.NONE;
        }
        return job == Job.FACTOR_AND_SOLVE && sides.chunks() == 1 ? Kept.UPPER : Kept.ALL;
    }

    /** Runs tasks that are about alike, and returns when all are done. */
    void run(int newTasks, Step<T> newStep) {
        tasks = newTasks;
        step = newStep;
        int size = system.blockSize();
        double factoring = job == Job.SOLVE || job == Job.SOLVE_IN_PLACE ? 0 : (double) size * plan.count();
        double lines = (double) sides.columns() * sides.x().count();
        workPerTask = 3.0 * size * system.order() * (factoring + lines) / tasks;
        boolean parallel = cpu.threads() > 1 && isShareable(system, sides.x(), codes);
        cpu.run(job.kernel, parallel ? Math.min(cpu.threads(), tasks) : 1, parallel, this);
    }

    static boolean isShareable(BlockSystem<?> system, Operand<?> x, Memory codes) {
        return codes.isShareable()
                && Operands.isShareable(x)
                && Operands.isShareable(system.lower())
                && Operands.isShareable(system.diagonal())
                && Operands.isShareable(system.upper());
    }

    @Override
    public void run(int thread, Scratch scratch) {
        Worker worker = new Worker(scratch);
        ElementType<T> type = system.type();
        boolean needsNoVectors = plan.packing().lanes() < cpu.lanes(type);
        BlockTiers tiers = needsNoVectors ? null : BlockTiers.of(job, rulings != null, plan.packing());
        boolean plain = tiers == null || (Operands.isPlain(system.diagonal()) && Operands.isPlain(sides.x()));
        for (long task = claimed.getAndIncrement(); task < tasks; task = claimed.getAndIncrement()) {
            if (tiers == null) {
                worker.run((int) task, (int) task + 1, false);
            } else {
                tiers.expected().run(cpu, type, plain, (int) task, (int) task + 1, 1, workPerTask, worker);
                tiers.lastWay = worker.way;
            }
        }
    }

    void report(int member, int code) {
        if (code != Codes.OK) {
            synchronized (this) {
                codes.setInteger(member, Codes.worse(codes.integer(member), code));
            }
        }
    }

    /** A thread's solver for each tier. They take turns in the same scratch space. */
    private final class Worker implements Tiers.Work {
        private final Scratch scratch;
        private @Nullable BlockGroupSolver<T> plain;
        private @Nullable BlockGroupSolver<T> vector;
        private int way;

        Worker(Scratch scratch) {
            this.scratch = scratch;
        }

        @Override
        public void run(int task, int end, boolean vectors) {
            BlockGroupSolver<T> solver = solver(vectors);
            solver.way = BlockTiers.DOMINANT;
            Objects.requireNonNull(step).run(solver, task);
            way = solver.way;
        }

        private BlockGroupSolver<T> solver(boolean vectors) {
            if (vectors) {
                vector = vector == null ? new BlockGroupSolver<>(BlockCall.this, plan, scratch) : vector;
                return vector;
            }
            plain = plain == null ? new BlockGroupSolver<>(BlockCall.this, plan.plain(), scratch) : plain;
            return plain;
        }
    }
}
