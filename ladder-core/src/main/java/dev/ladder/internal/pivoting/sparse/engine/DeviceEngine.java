package dev.ladder.internal.pivoting.sparse.engine;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.sparse.FixedPivotFactors;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.pivoting.sparse.HostFactorization;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A factorization on a GPU. The CPU chooses its pivots, and takes over whatever the GPU finds unsound. */
public final class DeviceEngine<T> implements Engine<T> {
    private final Backend backend;
    private final ElementType<T> type;
    private final HostFactorization host;
    private final int[] verdict = new int[1];
    private final Buffer<T> uploadedValues;
    private @Nullable FixedPivotFactors<T> device;
    private @Nullable Verdicts spareVerdicts;

    /** Rounding may make the GPU reject pivots that the CPU has just accepted; then the CPU solves. */
    private boolean deviceIsSound;

    /** Whether the device's pivots are the host's. */
    private boolean sharesPivots;

    private boolean hostIsCurrent;

    public DeviceEngine(Backend backend, ElementType<T> type, HostFactorization host, int entries) {
        this.backend = backend;
        this.type = type;
        this.host = host;
        uploadedValues = backend.allocate(type, entries);
    }

    @Override
    public boolean factor(Buffer<T> values, PivotPolicy policy) {
        Operand<T> operand = values.as(Layout.vector((int) values.length()));
        hostIsCurrent = false;
        if (policy == PivotPolicy.IF_STALE && sharesPivots && !host.hasFoundPivots() && factorOnDevice(operand)) {
            return false;
        }
        // Should the host fail, its pivots may have changed all the same.
        sharesPivots &= !host.hasFoundPivots();
        Buffer<T> copy = HostCopy.zeros(type, values.length());
        copy.copyFrom(values);
        host.values().load(Operands.memory(copy));
        boolean changed = policy.apply(host);
        hostIsCurrent = true;
        // Even with the same pivots, the scales may be new.
        closeDevice();
        device = host.prepare(backend, type, 1);
        sharesPivots = true;
        factorOnDevice(operand);
        return changed;
    }

    private boolean factorOnDevice(Operand<T> values) {
        device().refactor(values, verdict);
        deviceIsSound = verdict[0] == FixedPivotFactors.SOUND;
        return deviceIsSound;
    }

    @Override
    public boolean factorFromHost(Buffer<T> values, PivotPolicy policy) {
        uploadedValues.copyFrom(values);
        return factor(uploadedValues, policy);
    }

    @Override
    public boolean factorArray(double[] doubles, float[] floats, PivotPolicy policy) {
        return factorFromHost(wrap(doubles, floats), policy);
    }

    @Override
    public void solve(Operand<T> x, Transpose transpose, boolean refined) {
        if (x.count() == 1) {
            solveMember(x, 0, transpose, refined);
            return;
        }
        Layout layout = x.layout();
        Layout one = Layout.matrix(layout.rows(), layout.columns())
                .withIncrement(layout.increment())
                .withLeadingDimension(layout.leadingDimension());
        for (int member = 0; member < x.count(); member++) {
            solveMember(x.buffer(member).as(one.withOffset(x.offset(member))), member, transpose, refined);
        }
    }

    private void solveMember(Operand<T> x, int member, Transpose transpose, boolean refined) {
        if (deviceIsSound && !refined) {
            device().solve(x, transpose);
            return;
        }
        int columns = x.layout().columns();
        Verdicts verdicts = borrowVerdicts(columns);
        try {
            device().solveRefined(x, transpose, verdicts.buffer());
            if (verdicts.fetch(columns)) {
                return;
            }
            try (HostCopy<T> copy = new HostCopy<>(x)) {
                for (int column = 0; column < columns; column++) {
                    if (!verdicts.isSound(column)) {
                        solveOnHost(copy.operand(), member, column, transpose, refined);
                    }
                }
            }
        } finally {
            keepVerdicts(verdicts);
        }
    }

    private void solveOnHost(Operand<T> x, int member, int column, Transpose transpose, boolean refined) {
        try {
            host().solves().solveColumns(x, 0, column, 1, transpose, refined);
        } catch (Breakdown breakdown) {
            throw breakdown.at(member, column);
        }
    }

    private synchronized Verdicts borrowVerdicts(int columns) {
        Verdicts spare = spareVerdicts;
        if (spare == null || spare.capacity() < columns) {
            return new Verdicts(backend, columns);
        }
        spareVerdicts = null;
        return spare;
    }

    private synchronized void keepVerdicts(@Nullable Verdicts verdicts) {
        if (spareVerdicts != null) {
            spareVerdicts.close();
        }
        spareVerdicts = verdicts;
    }

    @Override
    public void solve(Buffer<T> x, Transpose transpose, boolean refined) {
        solveMember(x.as(Layout.vector((int) x.length())), 0, transpose, refined);
    }

    @Override
    public void solveArray(double[] doubles, float[] floats, Transpose transpose, boolean refined) {
        Buffer<T> given = wrap(doubles, floats);
        try (Buffer<T> uploaded = backend.copyOf(given)) {
            solve(uploaded, transpose, refined);
            given.copyFrom(uploaded);
        }
    }

    @Override
    public HostFactorization pivots() {
        return host;
    }

    @Override
    public synchronized HostFactorization host() {
        if (!hostIsCurrent) {
            device().copyValues(0, Buffer.wrap(type, host.values().slots()));
            sharesPivots &= !host.refactor();
            hostIsCurrent = true;
        }
        return host;
    }

    private Buffer<T> wrap(double[] doubles, float[] floats) {
        return type.isSinglePrecision() ? Buffer.wrap(type, floats) : Buffer.wrap(type, doubles);
    }

    private FixedPivotFactors<T> device() {
        return Objects.requireNonNull(device);
    }

    private void closeDevice() {
        sharesPivots = false;
        if (device != null) {
            device.close();
            device = null;
        }
    }

    @Override
    public void close() {
        closeDevice();
        keepVerdicts(null);
        uploadedValues.close();
    }
}
