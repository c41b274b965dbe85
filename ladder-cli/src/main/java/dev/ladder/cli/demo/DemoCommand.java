package dev.ladder.cli.demo;

import dev.ladder.Context;
import dev.ladder.cli.support.Failure;
import dev.ladder.cli.support.Figures;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = "Solve, check and time three jobs, each beside a plain loop.",
        footerHeading = "%nExample:%n",
        footer = "  ladder demo")
public final class DemoCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        try (Context context = Context.cpu()) {
            out.println("Running on " + context + ".");
            out.println("Times are the solver's share of a whole job from its first call, JIT compilation included.");
            for (Demo demo : List.of(new HeatSteps(), new CoupledSpecies(), new DiodeCircuit())) {
                out.println();
                out.println(demo.title());
                Stopwatch ladder = new Stopwatch();
                Stopwatch loop = new Stopwatch();
                double error = checked(demo, demo.byLadder(context, ladder));
                checked(demo, demo.byPlainLoop(loop));
                out.println("  Ladder " + Figures.time(ladder.seconds()) + "; a plain loop, without pivots or checks, "
                        + Figures.time(loop.seconds()));
                out.println("  " + demo.measure() + " " + Figures.magnitude(error) + ": ok");
            }
        }
    }

    private static double checked(Demo demo, double error) {
        if (!(error <= Demo.TOLERANCE)) {
            throw Failure.numerical("the check failed: " + demo.measure() + " " + Figures.magnitude(error));
        }
        return error;
    }
}
