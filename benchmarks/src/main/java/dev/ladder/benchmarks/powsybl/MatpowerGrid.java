package dev.ladder.benchmarks.powsybl;

import com.powsybl.iidm.network.Network;
import com.powsybl.iidm.network.Substation;
import com.powsybl.iidm.network.TopologyKind;
import com.powsybl.iidm.network.TwoWindingsTransformer;
import com.powsybl.iidm.network.VoltageLevel;
import com.powsybl.iidm.network.extensions.SlackTerminal;
import dev.ladder.benchmarks.harness.MissingException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Makes a network of MATPOWER's bus, generator and branch tables, which lie as CSV under {@code LADDER_DATA}. */
final class MatpowerGrid {
    private static final double BASE_MVA = 100;
    private static final int SLACK = 3;

    private final Network network;
    private final Substation substation;

    private record Row(List<String> header, List<String> fields) {
        String text(String column) {
            return fields.get(header.indexOf(column));
        }

        double number(String column) {
            return Double.parseDouble(text(column));
        }
    }

    private MatpowerGrid(String name) {
        network = Network.create(name, "MATPOWER");
        substation = network.newSubstation().setId("grid").add();
    }

    static Network read(String name) {
        MatpowerGrid grid = new MatpowerGrid(name);
        List<Row> buses = table(name + "_bus");
        buses.forEach(grid::addBus);
        List<Row> generators = table(name + "_gen");
        for (int k = 0; k < generators.size(); k++) {
            if (generators.get(k).number("status") > 0) {
                grid.addGenerator("generator " + k, generators.get(k));
            }
        }
        List<Row> branches = table(name + "_branch");
        for (int k = 0; k < branches.size(); k++) {
            if (branches.get(k).number("status") > 0) {
                grid.addBranch("branch " + k, branches.get(k));
            }
        }
        for (Row bus : buses) {
            if (bus.number("type") == SLACK) {
                SlackTerminal.attach(grid.network.getBusBreakerView().getBus(bus.text("bus")));
            }
        }
        return grid.network;
    }

    private static List<Row> table(String name) {
        String folder = System.getenv("LADDER_DATA");
        Path path = folder == null ? null : Path.of(folder, "grids", name + ".csv.gz");
        if (path == null || !Files.exists(path)) {
            throw new MissingException("LADDER_DATA has no grids/" + name + ".csv.gz");
        }
        try (BufferedReader in = new BufferedReader(
                new InputStreamReader(new GZIPInputStream(Files.newInputStream(path)), StandardCharsets.UTF_8))) {
            List<List<String>> lines =
                    in.lines().map(line -> List.of(line.split(",", -1))).toList();
            return lines.stream()
                    .skip(1)
                    .map(fields -> new Row(lines.getFirst(), fields))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private VoltageLevel level(String bus) {
        return network.getVoltageLevel("level " + bus);
    }

    private void addBus(Row row) {
        String bus = row.text("bus");
        double kilovolts = row.number("baseKV");
        VoltageLevel level = substation
                .newVoltageLevel()
                .setId("level " + bus)
                .setNominalV(kilovolts)
                .setTopologyKind(TopologyKind.BUS_BREAKER)
                .add();
        level.getBusBreakerView().newBus().setId(bus).add();
        if (row.number("Pd") != 0 || row.number("Qd") != 0) {
            level.newLoad()
                    .setId("load " + bus)
                    .setBus(bus)
                    .setP0(row.number("Pd"))
                    .setQ0(row.number("Qd"))
                    .add();
        }
        if (row.number("Gs") != 0 || row.number("Bs") != 0) {
            level.newShuntCompensator()
                    .setId("shunt " + bus)
                    .setBus(bus)
                    .setSectionCount(1)
                    .newLinearModel()
                    .setGPerSection(row.number("Gs") / (kilovolts * kilovolts))
                    .setBPerSection(row.number("Bs") / (kilovolts * kilovolts))
                    .setMaximumSectionCount(1)
                    .add()
                    .add();
        }
    }

    private void addGenerator(String id, Row row) {
        VoltageLevel level = level(row.text("bus"));
        var generator = level.newGenerator()
                .setId(id)
                .setBus(row.text("bus"))
                .setMinP(row.number("Pmin"))
                .setMaxP(row.number("Pmax"))
                .setTargetP(row.number("Pg"))
                .setTargetQ(row.number("Qg"))
                .setTargetV(row.number("Vg") * level.getNominalV())
                .setVoltageRegulatorOn(true)
                .add();
        // A missing limit is spelled "Inf".
        if (!row.text("Qmax").endsWith("nf") && !row.text("Qmin").endsWith("nf")) {
            generator
                    .newMinMaxReactiveLimits()
                    .setMinQ(row.number("Qmin"))
                    .setMaxQ(row.number("Qmax"))
                    .add();
        }
    }

    private void addBranch(String id, Row row) {
        String from = row.text("from");
        String to = row.text("to");
        double fromKilovolts = level(from).getNominalV();
        double toKilovolts = level(to).getNominalV();
        double ohms = toKilovolts * toKilovolts / BASE_MVA;
        double ratio = row.number("ratio") == 0 ? 1 : row.number("ratio");
        if (ratio == 1 && row.number("angle") == 0 && fromKilovolts == toKilovolts) {
            network.newLine()
                    .setId(id)
                    .setBus1(from)
                    .setBus2(to)
                    .setR(row.number("r") * ohms)
                    .setX(row.number("x") * ohms)
                    .setB1(row.number("b") / 2 / ohms)
                    .setB2(row.number("b") / 2 / ohms)
                    .add();
            return;
        }
        TwoWindingsTransformer transformer = substation
                .newTwoWindingsTransformer()
                .setId(id)
                .setBus1(from)
                .setBus2(to)
                .setRatedU1(ratio * fromKilovolts)
                .setRatedU2(toKilovolts)
                .setR(row.number("r") * ohms)
                .setX(row.number("x") * ohms)
                .setB(row.number("b") / ohms)
                .add();
        if (row.number("angle") != 0) {
            transformer
                    .newPhaseTapChanger()
                    .setTapPosition(0)
                    .beginStep()
                    .setAlpha(-row.number("angle"))
                    .endStep()
                    .add();
        }
    }
}
