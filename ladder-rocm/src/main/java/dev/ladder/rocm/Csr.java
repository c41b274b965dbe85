package dev.ladder.rocm;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import org.jspecify.annotations.Nullable;

/** The three arrays of a sparse matrix, as they were passed. */
record Csr<T>(Array<Int32> ptr, Array<Int32> ind, Array<T> val) {
    /** Names the arrays after the matrix's letter. */
    static <T> Csr<T> of(
            String letter, @Nullable Buffer<Int32> ptr, @Nullable Buffer<Int32> ind, @Nullable Buffer<T> val) {
        return new Csr<>(Array.of("ptr" + letter, ptr), Array.of("ind" + letter, ind), Array.of("val" + letter, val));
    }

    /** The pointers are needed even for an empty problem. */
    void requirePresent(long entries) {
        ptr.requirePresent(1);
        ind.requireIf(entries > 0, 1);
        val.requireIf(entries > 0, 1);
    }
}
