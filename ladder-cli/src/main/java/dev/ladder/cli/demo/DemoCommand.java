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
        description = "Solve, check and time a circuit, a heat step and a block system.",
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
            out.println("Running on " + context + ". First times include the JIT compiler's.");
            for (Demo demo : List.of(new DiodeCircuit(), new HeatStep(), new CoupledSpecies())) {
                out.println();
                out.println(demo.title());
                Demo.Result result = demo.run(context);
                out.println("  " + result.times());
                String check = result.measure() + " " + Figures.magnitude(result.error());
                if (!(result.error() <= Demo.TOLERANCE)) {
                    throw Failure.numerical("the check failed: " + check);
                }
                out.println("  " + check + ": ok");
            }
        }
    }
}
