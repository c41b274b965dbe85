package dev.ladder.internal.pivoting.sparse.engine;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.SparsePattern;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.cpu.runtime.Operands;
import java.util.Arrays;
import java.util.Optional;

/** Carries values from one listing of a set of positions to another. */
public final class EntryOrder {
    private final int[] targets;
    private final int targetEntries;

    private EntryOrder(int[] targets, int targetEntries) {
        this.targets = targets;
        this.targetEntries = targetEntries;
    }

    /** Returns the way from a pattern to a square one, if they have the same positions. */
    public static Optional<EntryOrder> between(SparsePattern from, SparsePattern to) {
        if (from.rows() != to.rows() || from.columns() != to.columns()) {
            return Optional.empty();
        }
        EntryMap source = new EntryMap(from, EntryMap.Symmetry.GENERAL);
        EntryMap target = new EntryMap(to, EntryMap.Symmetry.GENERAL);
        int[] located = EntryMap.locate(source.pattern(), target.pattern());
        if (located.length != target.pattern().entries()
                || Arrays.stream(located).anyMatch(slot -> slot < 0)) {
            return Optional.empty();
        }
        int[] entryOfSlot = new int[located.length];
        for (int entry = 0; entry < to.entries(); entry++) {
            entryOfSlot[target.slot(entry)] = entry;
        }
        int[] targets = new int[from.entries()];
        Arrays.setAll(targets, entry -> entryOfSlot[located[source.slot(entry)]]);
        return Optional.of(new EntryOrder(targets, to.entries()));
    }

    /** Returns a host buffer in the second order. */
    public <T> Buffer<T> carry(Buffer<T> values) {
        ElementType<T> type = values.type();
        Buffer<T> carried = HostCopy.zeros(type, targetEntries);
        Operand<T> from = values.as(Layout.vector(targets.length));
        Operand<T> to = carried.as(Layout.vector(targetEntries));
        for (int entry = 0; entry < targets.length; entry++) {
            for (int part = 0; part < type.parts(); part++) {
                double sum = Operands.read(to, 0, targets[entry], part) + Operands.read(from, 0, entry, part);
                Operands.write(to, 0, targets[entry], part, sum);
            }
        }
        return carried;
    }
}
