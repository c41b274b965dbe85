package dev.ladder.cuda.schedule;

import static dev.ladder.cuda.runtime.Limits.WARP;

import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;

/**
 * {@link Tasks} packed into <em>slices</em>, each the work of one warp, and sorted by level. The slices of a level need
 * nothing from each other. The schedule alone fixes the order of every sum, so all ways to run it give the same bits.
 *
 * <p>A slice holds chains of one shape: 2^a tasks, each shared by 2^b lanes. Its table has a pair of ints for each lane
 * in each row, as in sliced ELLPACK storage (Monakov, Lokhmotov and Avetisyan, HiPEAC 2010):
 *
 * <ul>
 *   <li>one row of (divisor, target);
 *   <li>2^a - 1 rows of (coefficient, operand) for terms that read the first, second, ... task of the same chain;
 *   <li>the other terms likewise, those that can be computed last in the last row.
 * </ul>
 *
 * <p>Each row ends in one more pair, whose second int is its <em>gate</em>: a value that is computed one level before
 * all that the row needs. A waiting warp watches only that. Nobody writes to the arrays.
 */
public final class WarpSchedule {
    /** The ints that describe a slice: its table's first pair, its rows of other terms, its lanes, and 8 a + b. */
    private static final int SLICE_INTS = 4;

    private static final int LOG_WARP = Integer.numberOfTrailingZeros(WARP);
    private static final int SHAPE_RADIX = 8;
    private static final int TERMS_PER_LANE = 4;

    /** The first slice of each level, followed by the number of slices. */
    public final int[] levelStarts;

    public final int[] slices;
    public final int[] table;

    private WarpSchedule(int[] levelStarts, int[] slices, int[] table) {
        this.levelStarts = levelStarts;
        this.slices = slices;
        this.table = table;
    }

    static WarpSchedule of(Tasks tasks) {
        return new Packer(tasks).pack();
    }

    public int levels() {
        return levelStarts.length - 1;
    }

    public int sliceCount() {
        return levelStarts[levels()];
    }

    private static final class Packer {
        private final Tasks tasks;
        private final Chains chains;
        private final int[] levels;
        private final int[] shapes;
        private final int[] rows;
        private final int[] sorted;
        private int[] table = {};

        Packer(Tasks tasks) {
            this.tasks = tasks;
            this.chains = new Chains(tasks);
            this.levels = new int[chains.count];
            this.shapes = new int[chains.count];
            this.rows = new int[chains.count];
            for (int chain = 0; chain < chains.count; chain++) {
                int terms = 1;
                for (int task = chains.starts[chain]; task < chains.starts[chain + 1]; task++) {
                    terms = Math.max(terms, tasks.terms(task));
                }
                int logTasks = ceilLog(chains.length(chain));
                int logLanes = Math.min(ceilLog(Math.ceilDiv(terms, TERMS_PER_LANE)), LOG_WARP - logTasks);
                levels[chain] = chains.level(chain);
                shapes[chain] = logTasks * SHAPE_RADIX + logLanes;
                rows[chain] = Math.ceilDiv(terms, 1 << logLanes);
            }
            int[] byShape =
                    Permutations.sortedByKey(Permutations.identity(chains.count), shapes, SHAPE_RADIX * SHAPE_RADIX);
            this.sorted = Permutations.sortedByKey(byShape, levels, chains.count);
        }

        private static int ceilLog(int count) {
            return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
        }

        private static int tasksPerChain(int shape) {
            return 1 << (shape / SHAPE_RADIX);
        }

        private static int lanesPerTask(int shape) {
            return 1 << (shape % SHAPE_RADIX);
        }

        WarpSchedule pack() {
            int[] levelStarts = new int[Arrays.stream(levels).max().orElse(-1) + 2];
            int[] firstChains = new int[chains.count + 1];
            int count = 0;
            for (int first = 0; first < chains.count; first = firstChains[count]) {
                firstChains[++count] = sliceEnd(first);
                levelStarts[levels[sorted[first]] + 1] = count;
            }
            int[] slices = new int[count * SLICE_INTS];
            long pairs = 0;
            for (int slice = 0; slice < count; slice++) {
                int shape = shapes[sorted[firstChains[slice]]];
                int lanes = (firstChains[slice + 1] - firstChains[slice]) * tasksPerChain(shape) * lanesPerTask(shape);
                int termRows = 0;
                for (int k = firstChains[slice]; k < firstChains[slice + 1]; k++) {
                    termRows = Math.max(termRows, rows[sorted[k]]);
                }
                int[] description = {(int) pairs, termRows, lanes, shape};
                System.arraycopy(description, 0, slices, slice * SLICE_INTS, SLICE_INTS);
                pairs += (long) (tasksPerChain(shape) + termRows) * (lanes + 1);
            }
            if (pairs >= Integer.MAX_VALUE / 2) {
                throw new OutOfMemoryError("a schedule of " + pairs + " terms exceeds Java's limit");
            }
            table = new int[2 * (int) pairs];
            Arrays.fill(table, Tasks.NONE);
            for (int slice = 0; slice < count; slice++) {
                int at = slice * SLICE_INTS;
                new SliceTable(slices[at], slices[at + 1], slices[at + 2], slices[at + 3])
                        .fill(firstChains[slice], firstChains[slice + 1]);
            }
            return new WarpSchedule(levelStarts, slices, table);
        }

        private int sliceEnd(int first) {
            int shape = shapes[sorted[first]];
            int most = Math.min(chains.count, first + WARP / tasksPerChain(shape) / lanesPerTask(shape));
            int end = first + 1;
            while (end < most && shapes[sorted[end]] == shape && levels[sorted[end]] == levels[sorted[first]]) {
                end++;
            }
            return end;
        }

        /** One slice's part of the table. */
        private final class SliceTable {
            private final int firstPair;
            private final int lanes;
            private final int tasksPerChain;
            private final int lanesPerTask;
            /** For each row, the last value that it reads. */
            private final int[] latest;

            SliceTable(int firstPair, int termRows, int lanes, int shape) {
                this.firstPair = firstPair;
                this.lanes = lanes;
                this.tasksPerChain = tasksPerChain(shape);
                this.lanesPerTask = lanesPerTask(shape);
                this.latest = new int[tasksPerChain + termRows];
                Arrays.fill(latest, Tasks.NONE);
            }

            void fill(int from, int to) {
                for (int k = from; k < to; k++) {
                    int chain = sorted[k];
                    for (int place = 0; place < chains.length(chain); place++) {
                        fillTask(
                                chain,
                                chains.starts[chain] + place,
                                ((k - from) * tasksPerChain + place) * lanesPerTask);
                    }
                }
                for (int row = 0; row < latest.length; row++) {
                    set(row, lanes, Tasks.NONE, chains.predecessor(latest[row]));
                }
            }

            private void fillTask(int chain, int task, int firstLane) {
                set(0, firstLane, tasks.divisors[task], tasks.targets[task]);
                latest[0] = chains.later(latest[0], tasks.awaited(tasks.divisors[task]));
                long[] byLevel = new long[tasks.terms(task)];
                int others = 0;
                for (int term = tasks.termStarts[task]; term < tasks.termStarts[task + 1]; term++) {
                    int link = chains.link(chain, term);
                    if (link >= 0) {
                        set(1 + link, firstLane, tasks.coefficients[term], tasks.operands[term]);
                    } else {
                        byLevel[others++] = (long) chains.levelOf(chains.awaited(term)) << Integer.SIZE | term;
                    }
                }
                Arrays.sort(byLevel, 0, others);
                for (int k = 0; k < others; k++) {
                    int term = (int) byLevel[k];
                    int cell = latest.length * lanesPerTask - others + k;
                    int row = cell / lanesPerTask;
                    set(row, firstLane + cell % lanesPerTask, tasks.coefficients[term], tasks.operands[term]);
                    latest[row] = chains.later(latest[row], chains.awaited(term));
                }
            }

            private void set(int row, int lane, int first, int second) {
                int pair = firstPair + row * (lanes + 1) + lane;
                table[2 * pair] = first;
                table[2 * pair + 1] = second;
            }
        }
    }
}
