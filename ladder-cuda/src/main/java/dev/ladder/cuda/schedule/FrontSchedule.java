package dev.ladder.cuda.schedule;

import static dev.ladder.cuda.schedule.Fronts.TILE;
import static dev.ladder.internal.symbolic.EliminationTree.ROOT;

import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.fill.FactorPattern;
import java.util.Arrays;

/**
 * A task for each tile of some {@link Fronts}, in an order in which each follows those whose tiles it reads. The tables
 * hold the structs {@code Task}, {@code Entry} and {@code Contribution} of {@code sparse_fronts.cu}. Nobody writes to
 * them.
 */
public final class FrontSchedule {
    static final int TASK_WORDS = 10;
    static final int ENTRY_WORDS = 3;
    static final int CONTRIBUTION_WORDS = 7;

    public final int[] tasks;
    public final int[] entries;
    public final int[] contributions;

    private final Fronts fronts;
    private final boolean cholesky;
    private final int[] firstFlags;

    public FrontSchedule(Fronts fronts) {
        this.fronts = fronts;
        this.cholesky = fronts.elimination.pattern.cholesky;
        this.firstFlags = new int[fronts.count() + 1];
        for (int front = 0; front < fronts.count(); front++) {
            firstFlags[front + 1] = firstFlags[front] + fronts.tiles(front) * fronts.tiles(front);
        }
        Table entryTable = new Table(ENTRY_WORDS);
        for (int i = 0; i < fronts.ranks.length; i++) {
            listEntries(i, entryTable);
        }
        Table contributionTable = new Table(CONTRIBUTION_WORDS);
        for (int child = 0; child < fronts.count(); child++) {
            listContributions(child, contributionTable);
        }
        this.entries = entryTable.sorted(flags());
        this.contributions = contributionTable.sorted(flags());
        this.tasks = listTasks(entryTable.starts(flags()), contributionTable.starts(flags()));
    }

    public int taskCount() {
        return tasks.length / TASK_WORDS;
    }

    /** Returns the number of flags, one for each tile, that tell which are done. */
    public int flags() {
        return firstFlags[fronts.count()];
    }

    private int flag(int front, int tileRow, int tileColumn) {
        return firstFlags[front] + tileRow * fronts.tiles(front) + tileColumn;
    }

    private void listEntries(int i, Table table) {
        FactorPattern pattern = fronts.elimination.pattern;
        int[] sources = fronts.elimination.sources;
        for (int p = pattern.pointers[i], end = pattern.pointers[i + 1]; p < end; p++) {
            if (sources[p] != EliminationSchedule.FILL && pattern.columns[p] <= pattern.lastColumns[i]) {
                int columnRank = fronts.ranks[pattern.columns[p]];
                int front = fronts.owners[Math.min(fronts.ranks[i], columnRank)];
                int row = fronts.line(front, fronts.ranks[i]);
                int column = fronts.line(front, columnRank);
                table.add(flag(front, row / TILE, column / TILE), row % TILE * TILE + column % TILE, sources[p], i);
            }
        }
    }

    /** A child's border keeps its order in the parent, so each of the parent's tiles gets one run of it. */
    private void listContributions(int child, Table table) {
        int parent = fronts.parent(child);
        int[] border = fronts.border(child);
        int[] tiles = new int[border.length];
        int[] firstLines = new int[border.length];
        int[] masks = new int[border.length];
        int runs = 0;
        for (int k = 0; k < border.length; k++) {
            int line = fronts.line(parent, border[k]);
            if (runs == 0 || tiles[runs - 1] != line / TILE) {
                tiles[runs] = line / TILE;
                firstLines[runs++] = fronts.pivots(child) + k;
            }
            masks[runs - 1] |= 1 << (line % TILE);
        }
        for (int row = 0; row < runs; row++) {
            for (int column = 0; column < (cholesky ? row + 1 : runs); column++) {
                table.add(
                        flag(parent, tiles[row], tiles[column]),
                        fronts.offset(child),
                        fronts.size(child),
                        firstFlags[child],
                        firstLines[row],
                        firstLines[column],
                        masks[row],
                        masks[column]);
            }
        }
    }

    /** In a front, each diagonal tile has a level and the rest of its row and column the next; the border comes last. */
    private int[] listTasks(int[] entryStarts, int[] contributionStarts) {
        int[] firstLevels = firstLevels();
        Table table = new Table(TASK_WORDS);
        int levels = 0;
        for (int front = 0; front < fronts.count(); front++) {
            for (int row = 0; row < fronts.tiles(front); row++) {
                for (int column = 0; column < (cholesky ? row + 1 : fronts.tiles(front)); column++) {
                    int stage = 2 * Math.min(row, column) + (row == column ? 0 : 1);
                    int level = firstLevels[front] + Math.min(stage, 2 * fronts.steps(front));
                    int flag = flag(front, row, column);
                    levels = Math.max(levels, level + 1);
                    table.add(
                            level,
                            fronts.offset(front),
                            fronts.size(front),
                            firstFlags[front],
                            fronts.pivots(front),
                            row,
                            column,
                            entryStarts[flag],
                            entryStarts[flag + 1],
                            contributionStarts[flag],
                            contributionStarts[flag + 1]);
                }
            }
        }
        return table.sorted(levels);
    }

    /** Starts each front as late as its parent allows, so that the longest path through the tree starts first. */
    private int[] firstLevels() {
        int[] leads = new int[fronts.count()];
        for (int front = fronts.count() - 1; front >= 0; front--) {
            int parent = fronts.parent(front);
            leads[front] = (parent == ROOT ? 0 : leads[parent]) + 2 * fronts.steps(front) + 1;
        }
        int longest = Arrays.stream(leads).max().orElse(0);
        return Arrays.stream(leads).map(lead -> longest - lead).toArray();
    }

    /** Records of so many words, to be sorted by a key. Those with one key keep their order. */
    private static final class Table {
        private final int width;
        private int[] keys = new int[TILE];
        private int[] words;
        private int count;

        Table(int width) {
            this.width = width;
            this.words = new int[keys.length * width];
        }

        void add(int key, int... record) {
            if (count == keys.length) {
                keys = Arrays.copyOf(keys, 2 * count);
                words = Arrays.copyOf(words, Math.multiplyExact(keys.length, width));
            }
            System.arraycopy(record, 0, words, count * width, width);
            keys[count++] = key;
        }

        /** Returns the first record of each key, followed by the number of records. */
        int[] starts(int keyCount) {
            int[] starts = new int[keyCount + 1];
            for (int k = 0; k < count; k++) {
                starts[keys[k] + 1]++;
            }
            Pattern.accumulate(starts);
            return starts;
        }

        int[] sorted(int keyCount) {
            int[] next = starts(keyCount);
            int[] sorted = new int[count * width];
            for (int k = 0; k < count; k++) {
                System.arraycopy(words, k * width, sorted, next[keys[k]]++ * width, width);
            }
            return sorted;
        }
    }
}
