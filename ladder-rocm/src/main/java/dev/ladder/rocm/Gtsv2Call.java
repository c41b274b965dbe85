package dev.ladder.rocm;

import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.internal.log.Description;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** gtsv2 and gtsv2_nopivot: one matrix and many right-hand sides. */
final class Gtsv2Call<T extends Scalar> extends BandedCall<T> {
    private final boolean pivoted;
    private final int n;
    private final int ldb;

    private Gtsv2Call(boolean pivoted, int m, int n, List<Array<T>> diagonals, @Nullable Buffer<T> b, int ldb) {
        super(m, diagonals, Array.of("B", b));
        this.pivoted = pivoted;
        this.n = n;
        this.ldb = ldb;
    }

    static <T extends Scalar> Gtsv2Call<T> pivoted(
            int m, int n, List<Array<T>> diagonals, @Nullable Buffer<T> b, int ldb) {
        return new Gtsv2Call<>(true, m, n, diagonals, b, ldb);
    }

    static <T extends Scalar> Gtsv2Call<T> unpivoted(
            int m, int n, List<Array<T>> diagonals, @Nullable Buffer<T> b, int ldb) {
        return new Gtsv2Call<>(false, m, n, diagonals, b, ldb);
    }

    @Override
    String name() {
        return pivoted ? "gtsv2" : "gtsv2_nopivot";
    }

    @Override
    void describe(Description description) {
        description.flag("m", m).flag("n", n).note("ldb", ldb);
    }

    @Override
    void checkSizes() {
        atLeast("m", m, 0);
        atLeast("n", n, 0);
        atLeast("ldb", ldb, m);
    }

    @Override
    int systems() {
        return 1;
    }

    @Override
    int columns() {
        return n;
    }

    @Override
    boolean isPivoted() {
        return pivoted;
    }

    @Override
    Layout diagonalLayout() {
        return Layout.vector(m);
    }

    @Override
    Layout sidesLayout() {
        return Layout.matrix(m, n).withLeadingDimension(ldb);
    }
}
