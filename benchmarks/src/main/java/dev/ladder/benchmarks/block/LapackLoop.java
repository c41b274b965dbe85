package dev.ladder.benchmarks.block;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.benchmarks.harness.NativeLibrary.Function;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.data.ElementType;
import java.lang.foreign.Arena;

/** The block Thomas algorithm as a loop of getrf, getrs and gemm. It solves each system while that is in cache. */
final class LapackLoop implements Runnable {
    private final BlockProblem<?> problem;
    private final Function getrf;
    private final Function getrs;
    private final Function gemm;
    private final Function gemv;
    private final long n;
    private final long single;
    private final long plain;
    private final long one;
    private final long minusOne;
    private final long info;
    private final long pivots;

    LapackLoop(NativeLibrary library, Arena arena, BlockProblem<?> problem) {
        String letter = Samples.letter(problem.type());
        this.problem = problem;
        this.getrf = library.function(letter + "getrf_", 6);
        this.getrs = library.function(letter + "getrs_", 10);
        this.gemm = library.function(letter + "gemm_", 15);
        this.gemv = library.function(letter + "gemv_", 12);
        this.n = arena.allocateFrom(JAVA_INT, problem.size()).address();
        this.single = arena.allocateFrom(JAVA_INT, 1).address();
        this.plain = arena.allocateFrom("N").address();
        this.one = scalar(arena, problem.type(), 1);
        this.minusOne = scalar(arena, problem.type(), -1);
        this.info = arena.allocate(JAVA_INT).address();
        this.pivots = arena.allocate(JAVA_INT, (long) problem.size() * problem.blocks())
                .address();
    }

    /** Returns the address of a real number in the type. */
    static long scalar(Arena arena, ElementType<?> type, double value) {
        return Samples.nativeCopy(arena, Samples.of(type, 1, part -> part == 0 ? value : 0))
                .segment()
                .address();
    }

    @Override
    public void run() {
        int blocks = problem.blocks();
        long side = (long) problem.size() * problem.type().bytes();
        long block = side * problem.size();
        for (long member = 0; member < problem.count(); member++) {
            long a = problem.lower().segment().address() + member * (blocks - 1) * block;
            long b = problem.diagonal().segment().address() + member * blocks * block;
            long c = problem.upper().segment().address() + member * (blocks - 1) * block;
            long x = problem.x().segment().address() + member * blocks * side;
            for (int k = 0; k < blocks; k++, a += block, b += block, c += block, x += side) {
                long rows = pivots + (long) k * problem.size() * Integer.BYTES;
                getrf.call(n, n, b, n, rows, info);
                getrs.call(plain, n, single, b, n, rows, x, n, info, 1);
                if (k < blocks - 1) {
                    getrs.call(plain, n, n, b, n, rows, c, n, info, 1);
                    gemm.call(plain, plain, n, n, n, minusOne, a, n, c, n, one, b + block, n, 1, 1);
                    gemv.call(plain, n, n, minusOne, a, n, x, single, one, x + side, single, 1);
                }
            }
            for (int back = 2; back <= blocks; back++) {
                long target = x - back * side;
                gemv.call(plain, n, n, minusOne, c - back * block, n, target + side, single, one, target, single, 1);
            }
        }
    }
}
