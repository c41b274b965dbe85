package dev.ladder.rocm.internal.log;

import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** A {@link Step} for Flight Recorder. It never waits for a GPU, so there it spans the queueing of the work. */
@Name("dev.ladder.rocm.Step")
@Label("ROCm Routine, Step or Kernel")
@Category("Ladder")
@StackTrace(false)
final class StepEvent extends Event {
    @Label("Name")
    String name = "";

    @Label("Arguments")
    String arguments = "";

    @Label("Level")
    int level;

    @Label("Kernel")
    boolean kernel;
}
