package dev.ladder.cli.support;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;

/** On a terminal, shows what a long run is doing and for how long. Closing erases the line, so close before printing. */
public final class Progress implements AutoCloseable {
    private static final long PERIOD_MILLIS = 500;
    private static final int MAX_WIDTH = 64;
    private static final String ERASE_LINE = "\r\033[K";

    private final PrintWriter err;
    private final Timer timer = new Timer("ladder-progress", true);
    private final long start = System.nanoTime();
    private String activity;
    private boolean shown;
    private boolean closed;

    public Progress(PrintWriter err, String activity) {
        this.err = err;
        this.activity = activity;
        // The launcher says whether standard error is a terminal; Java can tell only for input and output.
        if (Boolean.getBoolean("ladder.terminal")) {
            TimerTask tick = new TimerTask() {
                @Override
                public void run() {
                    draw();
                }
            };
            timer.schedule(tick, PERIOD_MILLIS, PERIOD_MILLIS);
        }
    }

    public synchronized void show(String newActivity) {
        activity = newActivity;
    }

    private synchronized void draw() {
        if (!closed) {
            long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
            err.print(ERASE_LINE + activity.substring(0, Math.min(activity.length(), MAX_WIDTH)) + " ... " + seconds
                    + " s");
            err.flush();
            shown = true;
        }
    }

    @Override
    public synchronized void close() {
        timer.cancel();
        if (shown && !closed) {
            err.print(ERASE_LINE);
            err.flush();
        }
        closed = true;
    }
}
