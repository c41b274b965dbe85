package dev.ladder.rocm.internal.log;

import dev.ladder.rocm.internal.log.Destinations.Opening;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The three logs of the process or of one handle, set up from the environment. Thread-safe. */
public final class Journal implements AutoCloseable {
    static final String INDENT = "    ";
    private static final int INCLUDE_KERNELS = 16;

    private final Profile profile = new Profile();
    private volatile int mask;
    private int maxLevels;
    private final Destinations destinations;

    /** Throws {@link IllegalArgumentException}, naming the variable, if one is bad. */
    Journal(String prefix, Opening opening) {
        this.mask = number(prefix + "_LAYER", 0);
        this.maxLevels = number(prefix + "_LEVELS", 1);
        this.destinations = new Destinations(prefix, opening);
    }

    /** Returns a handle's own logs, if the environment asks for any. Handles may share a file, so they append. */
    public static Optional<Journal> ofHandle(String prefix) {
        return number(prefix + "_LAYER", 0) == 0 ? Optional.empty() : Optional.of(new Journal(prefix, Opening.APPEND));
    }

    static String variable(String name) {
        return Objects.requireNonNullElse(System.getenv(name), "");
    }

    /** The least value is also the default. */
    private static int number(String name, int least) {
        String text = variable(name).strip();
        String problem = name + " is " + text + ", but must be a whole number of at least " + least;
        try {
            int value = text.isEmpty() ? least : Integer.decode(text);
            if (value >= least) {
                return value;
            }
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(problem, e);
        }
        throw new IllegalArgumentException(problem);
    }

    boolean isOn() {
        return mask != 0;
    }

    boolean isProfiling() {
        return Layer.PROFILE.isIn(mask);
    }

    public void setMask(int newMask) {
        mask = newMask;
    }

    public synchronized void setMaxLevels(int levels) {
        maxLevels = levels;
    }

    synchronized void writeBenchLine(String line) {
        if (Layer.BENCH.isIn(mask)) {
            destinations.write(Layer.BENCH, line + "\n");
        }
    }

    /** Takes a finished call. Its tree is written in one piece, so calls on other threads cannot break into it. */
    synchronized void add(String routine, Step root) {
        if (Layer.TRACE.isIn(mask)) {
            StringBuilder text = new StringBuilder("------- ENTER " + routine + " trace tree -------\n");
            appendTree(text, root, 1);
            destinations.write(Layer.TRACE, text + "------- EXIT " + routine + " trace tree -------\n\n");
        }
        if (isProfiling()) {
            profile.add(root, 1, this::shownUnder);
        }
    }

    private void appendTree(StringBuilder text, Step step, int level) {
        text.append(INDENT.repeat(level - 1)).append(step.name);
        text.append(step.arguments.isEmpty() ? "\n" : " (" + step.arguments + ")\n");
        shownUnder(step, level).forEach(child -> appendTree(text, child, level + 1));
    }

    /** A step's kernels count as part of its level. */
    private List<Step> shownUnder(Step parent, int level) {
        boolean kernels = (mask & INCLUDE_KERNELS) != 0 && level <= maxLevels;
        return parent.children.stream()
                .filter(child -> child.kernel ? kernels : level < maxLevels)
                .toList();
    }

    public synchronized void writeProfile() {
        if (!profile.isEmpty()) {
            destinations.write(Layer.PROFILE, profile + "\n");
        }
    }

    public synchronized void flushProfile() {
        writeProfile();
        profile.clear();
    }

    /** Returns whether anything failed to reach its file. */
    public synchronized boolean hasFailed() {
        return destinations.hasFailed();
    }

    @Override
    public synchronized void close() {
        flushProfile();
        mask = 0;
        destinations.close();
    }
}
