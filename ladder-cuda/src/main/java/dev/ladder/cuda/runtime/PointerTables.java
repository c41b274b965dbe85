package dev.ladder.cuda.runtime;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int8;
import dev.ladder.data.Operand;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;

/** The address of each member of an operand, uploaded once and kept on the device while the operand is reachable. */
final class PointerTables {
    private final Gpu gpu;
    private final Map<Operand<?>, Buffer<Int8>> tables = new WeakHashMap<>();
    private final Map<Reference<?>, Buffer<Int8>> watched = new HashMap<>();
    private final ReferenceQueue<Operand<?>> unreachable = new ReferenceQueue<>();

    PointerTables(Gpu gpu) {
        this.gpu = gpu;
    }

    long addressOf(Operand<?> operand) {
        synchronized (gpu) {
            return tables.computeIfAbsent(operand, this::upload).deviceAddress();
        }
    }

    private Buffer<Int8> upload(Operand<?> operand) {
        for (Reference<?> gone = unreachable.poll(); gone != null; gone = unreachable.poll()) {
            Objects.requireNonNull(watched.remove(gone)).close();
        }
        long[] addresses = new long[operand.count()];
        for (int member = 0; member < addresses.length; member++) {
            addresses[member] = operand.buffer(member).deviceAddress()
                    + operand.offset(member) * operand.type().bytes();
        }
        Buffer<Int8> table = gpu.copyOf(Buffer.wrap(ElementType.INT8, MemorySegment.ofArray(addresses)));
        watched.put(new WeakReference<>(operand, unreachable), table);
        return table;
    }
}
