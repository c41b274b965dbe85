package dev.ladder.cli.files;

import dev.ladder.cli.support.Failure;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a text file that are neither blank nor comments, split into cells.
 *
 * @param commented whether the file has comments, which is how NumPy writes a header
 */
record TextTable(Path path, List<Row> rows, char separator, boolean commented) {
    private static final long MAX_BYTES = 1 << 30;
    /** The heap that a byte of the file takes at least, as text and then as cells. */
    private static final int HEAP_PER_BYTE = 4;
    /** A spreadsheet's errors, such as #N/A and #DIV/0!, are no comments. */
    private static final Pattern COMMENT = Pattern.compile("(?m)^\\h*+(?:%|#(?!N/A|[A-Z/0]+[!?]))[^\\r\\n]*+");

    private static final Pattern DECLARED_SEPARATOR = Pattern.compile("\"?sep=(.)\"?(?=\\R)");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");
    /** A semicolon between words may belong to a remark. */
    private static final Pattern SEMICOLON_BESIDE_CELL = Pattern.compile("[\\d\")] *;|; *[-+\\d\"(]");

    private static final Pattern DIGIT = Pattern.compile("\\d");

    record Row(long line, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }
    }

    /** Reads up to {@code maxRows} rows. The notation is null unless the user gave it. */
    static TextTable read(Path path, long maxRows, @Nullable Notation notation) throws IOException {
        if (Files.size(path) > MAX_BYTES) {
            throw Failure.badInput(path + ": is larger than the limit of 1 GiB for text; save it as .npy");
        }
        Refusals.requireHeap(path, HEAP_PER_BYTE * Files.size(path));
        String text;
        // This reader gives UTF-8, or the UTF-16 that a byte-order mark announces, without the mark.
        try (Reader reader = XmlStreamReader.builder().setPath(path).get()) {
            text = reader.readAllAsString() + "\n";
        }
        Matcher comments = COMMENT.matcher(text);
        boolean commented = comments.find();
        String table = comments.replaceAll("");
        Matcher declared = DECLARED_SEPARATOR.matcher(table);
        boolean isDeclared = declared.lookingAt();
        char separator = isDeclared ? declared.group(1).charAt(0) : separator(path, text, table, notation);
        try {
            return new TextTable(
                    path,
                    split(table.substring(isDeclared ? declared.end() : 0), separator, maxRows),
                    separator,
                    commented);
        } catch (UncheckedIOException | IllegalArgumentException e) {
            throw Refusals.damaged(path, "a table in text", e);
        }
    }

    /** The last line with a digit decides, since titles and headers may hold any punctuation. */
    private static char separator(Path path, String text, String table, @Nullable Notation notation) {
        String last = unquoted(
                table.lines().filter(line -> DIGIT.matcher(line).find()).reduce("", (_, line) -> line));
        if (last.contains(";")
                && (!last.contains(",") || SEMICOLON_BESIDE_CELL.matcher(last).find())) {
            return ';';
        }
        if (last.contains("\t") && !last.matches(".*,\\s.*")) {
            return '\t';
        }
        List<String> words = List.of(last.strip().split(" +", -1));
        if (!words.stream().allMatch(Notation.COMMA::reads)) {
            return last.contains(",") ? ',' : ' ';
        }
        return words.size() == 1 && notation != Notation.COMMA && commasSeparate(path, text, notation) ? ',' : ' ';
    }

    /**
     * A line such as 1,5 is two cells, or one with a decimal comma. The other lines of numbers may tell, or else the
     * header. Titles above that, and remarks below, do not.
     */
    private static boolean commasSeparate(Path path, String text, @Nullable Notation notation) {
        if (text.indexOf(',') < 0) {
            return false;
        }
        String header = "";
        String doubtful = null;
        boolean singleCells = false;
        long number = 0;
        for (String line : text.lines().map(each -> unquoted(each).strip()).toList()) {
            number++;
            List<String> cells = List.of(line.split(" *, *", -1));
            if (Notation.COMMA.reads(line)) {
                singleCells |= cells.size() == 1;
                if (cells.size() > 1 && doubtful == null) {
                    doubtful = path + ", line " + number + ": " + Refusals.quoted(line);
                }
            } else if (cells.size() > 1 && cells.stream().allMatch(Notation.POINT::reads)) {
                return true;
            } else if (doubtful == null && !line.isEmpty()) {
                header = line;
            }
        }
        boolean twoNames = doubtful != null && header.split(",", -1).length == 2;
        // One column may be headed "Load, kW".
        boolean settled = singleCells || (twoNames && !header.contains(", "));
        if (doubtful != null && !settled && notation == null) {
            throw Failure.badInput(doubtful + " may be two columns or one number with a decimal comma; "
                    + "give --decimal point or --decimal comma");
        }
        return twoNames || !singleCells;
    }

    private static String unquoted(String line) {
        return QUOTED.matcher(line).replaceAll("\"");
    }

    private static List<Row> split(String table, char separator, long maxRows) throws IOException {
        boolean blanks = separator == ' ';
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(!Character.isWhitespace(separator))
                .setTrailingData(true)
                .get();
        List<Row> rows = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(blanks ? table.replace('\t', ' ') : table, format)) {
            for (CSVRecord record : parser) {
                List<String> cells = record.stream()
                        .map(String::strip)
                        .filter(cell -> !blanks || !cell.isEmpty())
                        .toList();
                if (!cells.stream().allMatch(String::isEmpty)) {
                    rows.add(new Row(parser.getCurrentLineNumber(), cells));
                }
                if (rows.size() == maxRows) {
                    break;
                }
            }
        }
        return rows;
    }

    Failure refusal(Row row, int column, String problem) {
        return Failure.badInput(path + ", line " + row.line() + ", column " + (column + 1) + ": " + problem);
    }
}
