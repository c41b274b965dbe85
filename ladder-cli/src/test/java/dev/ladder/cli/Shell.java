package dev.ladder.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs command lines in this JVM, with relative file names taken from one folder. */
record Shell(Path folder) {
    record Result(int code, String out, String err) {
        List<Map<String, Object>> json() throws IOException {
            assertThat(code).as(err).isZero();
            List<Map<String, Object>> objects = new ArrayList<>();
            for (String line : out.lines().toList()) {
                objects.add(JSON.std.mapFrom(line));
            }
            return objects;
        }

        List<Object> column(String key) throws IOException {
            return json().stream().map(object -> object.get(key)).toList();
        }
    }

    Result run(String line) {
        return run(Stream.of(line.split(" +")).filter(word -> !word.isEmpty()).toList());
    }

    Result run(List<String> words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] arguments = words.stream()
                .map(word -> word.contains(".") && !word.startsWith("--")
                        ? folder.resolve(word).toString()
                        : word)
                .toArray(String[]::new);
        int code = Ladder.run(new PrintWriter(out), new PrintWriter(err), arguments);
        return new Result(code, out.toString(), err.toString());
    }

    /** Saves a matrix given as "1 . ; 2 3": a dot is no entry, and "1:2" is 1 + 2i. */
    void save(String name, String rows) throws IOException {
        String[][] cells =
                Stream.of(rows.split(";")).map(row -> row.strip().split(" +")).toArray(String[][]::new);
        boolean complex = rows.contains(":");
        List<String> entries = new ArrayList<>();
        for (int i = 0; i < cells.length; i++) {
            for (int j = 0; j < cells[i].length; j++) {
                String cell = cells[i][j];
                if (!cell.equals(".")) {
                    String value = complex && !cell.contains(":") ? cell + " 0" : cell.replace(':', ' ');
                    entries.add((i + 1) + " " + (j + 1) + " " + value + "\n");
                }
            }
        }
        Files.writeString(
                folder.resolve(name),
                "%%MatrixMarket matrix coordinate " + (complex ? "complex" : "real") + " general\n" + cells.length + " "
                        + cells[0].length + " " + entries.size() + "\n" + String.join("", entries));
    }

    /** Returns the numbers after a written file's size line. */
    double[] numbers(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name)).stream()
                .skip(2)
                .flatMap(line -> Stream.of(line.split(" ")))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
