package dev.ladder.cli.bench.problems.sparse;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.Flags;
import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.cli.bench.harness.Workbench;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.RfInfo;
import dev.ladder.rocm.RocSolver;
import dev.ladder.rocm.Status;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** What the csrrf functions with an rfinfo share: a system, generated or read, and the calls on it. */
abstract class Csrrf<T extends Scalar> implements Problem {
    final int n;
    final int nnzA;
    final int nnzT;
    final CsrData<T> a;
    final CsrData<T> t;
    private final Data<Int32> pivP;
    private final Data<Int32> pivQ;
    private final int modeNumber;
    private final boolean snapped;
    private final @Nullable SparseSystem system;
    private @Nullable RfInfo rfinfo;

    /** {@code entriesFlag} sizes A, and picks among the reference matrices. {@code values} holds those of T. */
    Csrrf(Setup<T> setup, String entriesFlag, int modeNumber, Data<T> values) {
        setup.requireReal();
        int order = setup.flags().required("n");
        int entries = setup.flags().required(entriesFlag);
        int factorEntries = setup.flags().required("nnzT");
        this.modeNumber = modeNumber;
        Optional<Path> folder = setup.flags().testData();
        boolean possible = order > 0 && entries >= 0 && factorEntries >= 0;
        this.snapped = possible && folder.isPresent();
        this.system = !possible
                ? null
                : folder.map(root -> TestData.read(root, modeOf(modeNumber), order, entries))
                        .orElseGet(() -> SparseSystem.generate(modeOf(modeNumber), order, entries, factorEntries));
        this.n = system == null ? order : system.a().order();
        this.nnzA = system == null ? entries : system.a().entries();
        this.nnzT = system == null ? factorEntries : system.t().entries();
        Workbench bench = setup.workbench();
        this.a = CsrData.input(setup);
        this.t = new CsrData<>(bench.input(ElementType.INT32), bench.input(ElementType.INT32), values);
        this.pivP = bench.input(ElementType.INT32);
        this.pivQ = bench.input(ElementType.INT32);
    }

    private static RfInfo.Mode modeOf(int number) {
        return number == 2 ? RfInfo.Mode.CHOLESKY : RfInfo.Mode.LU;
    }

    final int snapColumns(int nrhs) {
        return snapped ? TestData.snapColumns(nrhs) : nrhs;
    }

    /** A leading dimension that suited the order asked for is raised with the order. */
    final int leadingDimension(Flags flags) {
        int ldb = flags.get("ldb", n);
        return snapped && ldb >= flags.required("n") ? Math.max(ldb, n) : ldb;
    }

    final PlainSparse plain() {
        return new PlainSparse(Objects.requireNonNull(system), t.values().host());
    }

    @Override
    public boolean isEmpty() {
        return n == 0;
    }

    @Override
    public final boolean hasInvalidValue() {
        return modeNumber != 1 && modeNumber != 2;
    }

    @Override
    public void generate(int variant, Random random) {
        SparseSystem given = Objects.requireNonNull(system);
        a.define(given.a());
        t.define(given.t());
        t.values().host().fill(random, -9, -5);
        pivP.define(given.pivP());
        pivQ.define(given.pivQ());
    }

    @Override
    public final Status prepare(Handle handle) {
        close();
        RfInfo[] created = new RfInfo[1];
        RocSolver.create_rfinfo(created, handle);
        rfinfo = created[0];
        RocSolver.set_rfinfo_mode(rfinfo, modeOf(modeNumber));
        return analyse(handle, 0, null, n);
    }

    final Status analyse(Handle handle, int nrhs, @Nullable Buffer<T> b, int ldb) {
        return RocSolver.csrrf_analysis(
                handle,
                n,
                nrhs,
                nnzA,
                a.ptr(),
                a.ind(),
                a.val(),
                nnzT,
                t.ptr(),
                t.ind(),
                t.val(),
                pivP.buffer(),
                pivQ.buffer(),
                b,
                ldb,
                rfinfo);
    }

    final Status refactor(Handle handle) {
        return modeOf(modeNumber) == RfInfo.Mode.LU
                ? RocSolver.csrrf_refactlu(
                        handle,
                        n,
                        nnzA,
                        a.ptr(),
                        a.ind(),
                        a.val(),
                        nnzT,
                        t.ptr(),
                        t.ind(),
                        t.val(),
                        pivP.buffer(),
                        pivQ.buffer(),
                        rfinfo)
                : RocSolver.csrrf_refactchol(
                        handle,
                        n,
                        nnzA,
                        a.ptr(),
                        a.ind(),
                        a.val(),
                        nnzT,
                        t.ptr(),
                        t.ind(),
                        t.val(),
                        pivQ.buffer(),
                        rfinfo);
    }

    final Status solve(Handle handle, int nrhs, Buffer<T> b, int ldb) {
        return RocSolver.csrrf_solve(
                handle, n, nrhs, nnzT, t.ptr(), t.ind(), t.val(), pivP.buffer(), pivQ.buffer(), b, ldb, rfinfo);
    }

    /** Rounding grows like the square root of a row's length. */
    @Override
    public final double tolerance() {
        return Math.max(16, 2 * Math.sqrt((double) nnzT / n));
    }

    @Override
    public final void close() {
        if (rfinfo != null) {
            rfinfo.close();
        }
    }
}
