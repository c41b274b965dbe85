package dev.ladder.cli;

import dev.ladder.BackendUnavailableException;
import dev.ladder.Context;
import dev.ladder.GpuContext;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "devices",
        description = "Show the vector width, threads and GPUs, or why there is no GPU.",
        footerHeading = "%nExample:%n",
        footer = "  ladder devices")
final class DevicesCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        try (Context cpu = Context.cpu()) {
            out.println("cpu  " + cpu);
        }
        try {
            GpuContext.devices().forEach(gpu -> out.println("gpu  " + gpu));
        } catch (BackendUnavailableException e) {
            out.println("gpu  unavailable: " + e.getMessage());
        }
    }
}
