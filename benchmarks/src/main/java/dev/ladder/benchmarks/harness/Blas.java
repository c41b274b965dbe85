package dev.ladder.benchmarks.harness;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The BLAS and LAPACK peers, on one thread each. */
public final class Blas {
    private static final int MKL_SEQUENTIAL = 1;

    private Blas() {}

    public static Optional<NativeLibrary> mkl() {
        Optional<NativeLibrary> mkl = NativeLibrary.find("MKL", "libmkl_rt.so");
        mkl.ifPresent(library -> library.function("MKL_Set_Threading_Layer", 1).call(MKL_SEQUENTIAL));
        return mkl;
    }

    public static Optional<NativeLibrary> openBlas() {
        Optional<NativeLibrary> openBlas = NativeLibrary.find("OpenBLAS", "libopenblas.so.0");
        openBlas.ifPresent(
                library -> library.function("openblas_set_num_threads", 1).call(1));
        return openBlas;
    }

    /** Returns those that are installed. */
    public static List<NativeLibrary> all() {
        return Stream.of(mkl(), openBlas()).flatMap(Optional::stream).toList();
    }
}
