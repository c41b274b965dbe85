package dev.ladder.rocm;

import dev.ladder.data.Buffer;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.PairRotationCall.Vectors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * hipBLAS's plane rotations, with the scalar type taken from the buffers. {@link dev.ladder.rotation.Rotations} defines
 * the arithmetic.
 *
 * <p>Element i of member b of x is at {@code b * stridex + i * incx}, and a negative increment starts from the far end.
 * If n or batchCount is not positive, a call succeeds and its arrays may be null. The handle's {@link PointerMode}
 * places every array but x and y. The methods are thread-safe on separate handles.
 */
public final class HipBlas {
    private HipBlas() {}

    /** Sets x' = c x + s y and y' = c y - conj(s) x. c is real; s is of x's type, or real as in csrot and zdrot. */
    public static <T extends Scalar> Status rot(
            @Nullable Handle handle,
            int n,
            @Nullable Buffer<T> x,
            int incx,
            @Nullable Buffer<T> y,
            int incy,
            @Nullable Buffer<? extends Scalar> c,
            @Nullable Buffer<? extends Scalar> s) {
        Vectors<T> vectors = new Vectors<>(n, Array.of("x", x), incx, Array.of("y", y), incy);
        return new RotCall<>(Form.SINGLE, vectors, c, s, 1).on(handle);
    }

    /** Runs {@link #rot} on members that each have their own buffers, with one c and s for all. */
    public static <T extends Scalar> Status rotBatched(
            @Nullable Handle handle,
            int n,
            @Nullable List<Buffer<T>> x,
            int incx,
            @Nullable List<Buffer<T>> y,
            int incy,
            @Nullable Buffer<? extends Scalar> c,
            @Nullable Buffer<? extends Scalar> s,
            int batchCount) {
        Vectors<T> vectors = new Vectors<>(n, Array.ofEach("x", x), incx, Array.ofEach("y", y), incy);
        return new RotCall<>(Form.BATCHED, vectors, c, s, batchCount).on(handle);
    }

    /** Runs {@link #rot} on members a stride apart, with one c and s for all. */
    public static <T extends Scalar> Status rotStridedBatched(
            @Nullable Handle handle,
            int n,
            @Nullable Buffer<T> x,
            int incx,
            long stridex,
            @Nullable Buffer<T> y,
            int incy,
            long stridey,
            @Nullable Buffer<? extends Scalar> c,
            @Nullable Buffer<? extends Scalar> s,
            int batchCount) {
        Vectors<T> vectors = new Vectors<>(n, Array.of("x", x, stridex), incx, Array.of("y", y, stridey), incy);
        return new RotCall<>(Form.STRIDED, vectors, c, s, batchCount).on(handle);
    }

    /** Applies the modified rotation {@code param} = (flag, h11, h21, h12, h22) to real vectors. */
    public static <T extends Scalar> Status rotm(
            @Nullable Handle handle,
            int n,
            @Nullable Buffer<T> x,
            int incx,
            @Nullable Buffer<T> y,
            int incy,
            @Nullable Buffer<T> param) {
        Vectors<T> vectors = new Vectors<>(n, Array.of("x", x), incx, Array.of("y", y), incy);
        return new RotmCall<>(Form.SINGLE, vectors, Array.of("param", param), 1).on(handle);
    }

    /** Runs {@link #rotm} on members that each have their own buffers, in either pointer mode. */
    public static <T extends Scalar> Status rotmBatched(
            @Nullable Handle handle,
            int n,
            @Nullable List<Buffer<T>> x,
            int incx,
            @Nullable List<Buffer<T>> y,
            int incy,
            @Nullable List<Buffer<T>> param,
            int batchCount) {
        Vectors<T> vectors = new Vectors<>(n, Array.ofEach("x", x), incx, Array.ofEach("y", y), incy);
        return new RotmCall<>(Form.BATCHED, vectors, Array.ofEach("param", param), batchCount).on(handle);
    }

    /** Runs {@link #rotm} on members a stride apart, in either pointer mode. */
    public static <T extends Scalar> Status rotmStridedBatched(
            @Nullable Handle handle,
            int n,
            @Nullable Buffer<T> x,
            int incx,
            long stridex,
            @Nullable Buffer<T> y,
            int incy,
            long stridey,
            @Nullable Buffer<T> param,
            long strideParam,
            int batchCount) {
        Vectors<T> vectors = new Vectors<>(n, Array.of("x", x, stridex), incx, Array.of("y", y, stridey), incy);
        return new RotmCall<>(Form.STRIDED, vectors, Array.of("param", param, strideParam), batchCount).on(handle);
    }

    /** Finds the real c and the s that take (a, b) to (r, 0), and overwrites a with r and a real b with z. */
    public static <T extends Scalar, C extends Scalar> Status rotg(
            @Nullable Handle handle,
            @Nullable Buffer<T> a,
            @Nullable Buffer<T> b,
            @Nullable Buffer<C> c,
            @Nullable Buffer<T> s) {
        return new RotgCall<>(Form.SINGLE, Array.of("a", a), Array.of("b", b), Array.of("c", c), Array.of("s", s), 1)
                .on(handle);
    }

    /** Runs {@link #rotg} on members that each have their own buffers. */
    public static <T extends Scalar, C extends Scalar> Status rotgBatched(
            @Nullable Handle handle,
            @Nullable List<Buffer<T>> a,
            @Nullable List<Buffer<T>> b,
            @Nullable List<Buffer<C>> c,
            @Nullable List<Buffer<T>> s,
            int batchCount) {
        return new RotgCall<>(
                        Form.BATCHED,
                        Array.ofEach("a", a),
                        Array.ofEach("b", b),
                        Array.ofEach("c", c),
                        Array.ofEach("s", s),
                        batchCount)
                .on(handle);
    }

    /** Runs {@link #rotg} on members a stride apart. */
    public static <T extends Scalar, C extends Scalar> Status rotgStridedBatched(
            @Nullable Handle handle,
            @Nullable Buffer<T> a,
            long strideA,
            @Nullable Buffer<T> b,
            long strideB,
            @Nullable Buffer<C> c,
            long strideC,
            @Nullable Buffer<T> s,
            long strideS,
            int batchCount) {
        return new RotgCall<>(
                        Form.STRIDED,
                        Array.of("a", a, strideA),
                        Array.of("b", b, strideB),
                        Array.of("c", c, strideC),
                        Array.of("s", s, strideS),
                        batchCount)
                .on(handle);
    }

    /** Finds the {@code param} that zeroes y1 under the weights d1 and d2, and updates d1, d2 and x1. */
    public static <T extends Scalar> Status rotmg(
            @Nullable Handle handle,
            @Nullable Buffer<T> d1,
            @Nullable Buffer<T> d2,
            @Nullable Buffer<T> x1,
            @Nullable Buffer<T> y1,
            @Nullable Buffer<T> param) {
        return new RotmgCall<>(
                        Form.SINGLE,
                        Array.of("d1", d1),
                        Array.of("d2", d2),
                        Array.of("x1", x1),
                        Array.of("y1", y1),
                        Array.of("param", param),
                        1)
                .on(handle);
    }

    /** Runs {@link #rotmg} on members that each have their own buffers. */
    public static <T extends Scalar> Status rotmgBatched(
            @Nullable Handle handle,
            @Nullable List<Buffer<T>> d1,
            @Nullable List<Buffer<T>> d2,
            @Nullable List<Buffer<T>> x1,
            @Nullable List<Buffer<T>> y1,
            @Nullable List<Buffer<T>> param,
            int batchCount) {
        return new RotmgCall<>(
                        Form.BATCHED,
                        Array.ofEach("d1", d1),
                        Array.ofEach("d2", d2),
                        Array.ofEach("x1", x1),
                        Array.ofEach("y1", y1),
                        Array.ofEach("param", param),
                        batchCount)
                .on(handle);
    }

    /** Runs {@link #rotmg} on members a stride apart. */
    public static <T extends Scalar> Status rotmgStridedBatched(
            @Nullable Handle handle,
            @Nullable Buffer<T> d1,
            long strideD1,
            @Nullable Buffer<T> d2,
            long strideD2,
            @Nullable Buffer<T> x1,
            long strideX1,
            @Nullable Buffer<T> y1,
            long strideY1,
            @Nullable Buffer<T> param,
            long strideParam,
            int batchCount) {
        return new RotmgCall<>(
                        Form.STRIDED,
                        Array.of("d1", d1, strideD1),
                        Array.of("d2", d2, strideD2),
                        Array.of("x1", x1, strideX1),
                        Array.of("y1", y1, strideY1),
                        Array.of("param", param, strideParam),
                        batchCount)
                .on(handle);
    }
}
