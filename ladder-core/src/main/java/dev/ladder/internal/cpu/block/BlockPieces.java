package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** Shares pieces among threads that each set up once, so that a call allocates the same whatever the batch. */
final class BlockPieces {
    private BlockPieces() {}

    /** {@code setUp} returns what runs one thread's pieces. */
    static void share(Cpu cpu, String kernel, int pieces, boolean parallel, Function<Scratch, IntConsumer> setUp) {
        AtomicLong claimed = new AtomicLong();
        cpu.run(kernel, parallel ? Math.min(cpu.threads(), pieces) : 1, parallel, (_, scratch) -> {
            long piece = claimed.getAndIncrement();
            if (piece < pieces) {
                IntConsumer worker = setUp.apply(scratch);
                for (; piece < pieces; piece = claimed.getAndIncrement()) {
                    worker.accept((int) piece);
                }
            }
        });
    }
}
