package dev.ladder.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Right-hand sides in text, where ~ ends a line. The matrix is the identity, so the solution is what was read. */
class TablesTest {
    private Shell shell;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        shell = new Shell(folder);
        shell.save("a.mtx", "1 . .; . 1 .; . . 1");
    }

    private Shell.Result solve(String text, String options) throws IOException {
        Files.writeString(shell.folder().resolve("b.csv"), text.replace('~', '\n'));
        return shell.run("solve a.mtx -b b.csv -o x.mtx " + (options == null ? "" : options));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            5~-8~.5                                       |                 | 5 -8 0.5
            Load 2024~5~~-8~ ~1.5D+01~~                   |                 | 5 -8 15
            `# b1,b2~5,1~8,2~28,3`                        |                 | 5 8 28 1 2 3
            Title, 2024;~;~a;b~kW;-~5,5;1~8;2~1.250,5;3~; |                 | 5.5 8 1250.5 1 2 3
            a b~  5.5   1~ -8\t2~ 28   3                  |                 | 5.5 -8 28 1 2 3
            a\tb~5,5\t1~8\t2~28\t3                        |                 | 5.5 8 28 1 2 3
            5.5,\t1~8,\t2~28,\t3                          |                 | 5.5 8 28 1 2 3
            sep=:~5:1~8:2~28:3                            |                 | 5 8 28 1 2 3
            "a~(kW)","b"~"5.5", "1"~"\u22128","2"~"28,000","3" |            | 5.5 -8 28000 1 2 3
            5.5, 1~8, 2~28, -3                            |                 | 5.5 8 28 1 2 -3
            5 ,1~8 ,2~28 ,3                               |                 | 5 8 28 1 2 3
            5,~8,~28,                                     |                 | 5 8 28
            5~8,25~28,5                                   |                 | 5 8.25 28.5
            b~"5,5"~"8,25"~"28,5"                         |                 | 5.5 8.25 28.5
            5,5~8,25~28,5                                 | --decimal comma | 5.5 8.25 28.5
            5,5~8,25~28,5                                 | --decimal point | 5 8 28 5 25 5
            ,0~0,5~1,8~2,28                               |                 | 5 8 28
            "","x"~"1",5~"2",8~"3",28                     |                 | 5 8 28
            1 5~2 8~3 28                                  | --columns 1,2   | 1 2 3 5 8 28
            Loads, March~b~5~8,25~28,5                    |                 | 5 8.25 28.5
            Loads, March~a,b~5,5~8,25~28,5                |                 | 5 8 28 5 25 5
            5,-1~8,2~28,3                                 |                 | 5 8 28 -1 2 3
            node,b~1,5~2,8~3,28                           | --columns 2     | 5 8 28
            day,a,b~2024-01-01,5,1~2024-01-02,8,2~2024-01-03,28,3 | --columns 3,2 | 1 2 3 5 8 28
            5~(1+-2j)~-3e-1i                              |                 | 5 0 1 -2 0 -0.3
            """)
    void aTableIsRead(String text, String options, String expected) throws IOException {
        assertThat(solve(text, options).err()).isEmpty();
        assertThat(shell.numbers("x.mtx"))
                .containsExactly(Stream.of(expected.split(" "))
                        .mapToDouble(Double::parseDouble)
                        .toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            5,5~8,25~28,5            | line 1: '5,5' may be two columns or one number with a decimal comma
            Loads, March~b~5,5~8,25~28,5 | line 3: '5,5' may be two columns
            5,5~8,25~28,5~# end, checked | line 1: '5,5' may be two columns
            Load, kW~5,5~8,25~28,5   | line 2: '5,5' may be two columns
            1.250,5~2.000,25~3.100,5 | may be two columns
            b~"1,250"~8~28           | line 2, column 1: '1,250' may have a decimal mark or a thousands separator
            5;1.250~8;2~28;3         | '1.250' may have a decimal mark
            5,5;1~8.5;2~28,5;3       | '8.5' is not a number in a file whose decimal mark is a comma
            node,b~1,5~2,8~3,28      | counts the rows, so it may be an index or a right-hand side; give --columns 2 or
            ,b~7,5~4,8~9,28          | column 1 has no name
            0~5~8~28                 | if line 1 is a header of numbers
            about 5~8~28             | line 1, column 1: 'about'
            five~8~28                | 'five', holds no number and counts as a header
            b~5~(8)~28               | line 3, column 1: '(8)' is not a finite number
            `#DIV/0!~8~28~1`         | line 1, column 1: '#DIV/0!'
            NaN~8~28~1               | line 1, column 1: 'NaN'
            a,b~5,1~8,2~28           | line 4, column 2: the cell is empty
            a,b~5,$1~8,$2~28,$3      | '$1' is not a finite number
            5~1e999~28               | entry (2, 1) is infinite
            5,8,28                   | save each right-hand side as a column
            5~"8~28                  | is damaged
            b                        | holds no numbers
            """)
    void whatIsAmbiguousOrBrokenIsNamed(String text, String cause) throws IOException {
        Shell.Result result = solve(text, "");
        assertThat(result.err()).contains("b.csv", cause).hasLineCount(1);
        assertThat(result.code()).isEqualTo(2);
        assertThat(shell.folder().resolve("x.mtx")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, \uFEFF5", "x-UTF-16LE-BOM, 5", "UTF-16, 5", "windows-1252, Gr\u00F6\u00DFe~5"})
    void anEncodingChangesNothing(String encoding, String start) throws IOException {
        Files.writeString(
                shell.folder().resolve("b.TXT"), (start + "~8~28~").replace("~", "\r\n"), Charset.forName(encoding));
        assertThat(shell.run("solve a.mtx -b b.TXT -o x.mtx").err()).isEmpty();
        assertThat(shell.numbers("x.mtx")).containsExactly(5, 8, 28);
    }

    @Test
    void aColumnOfLabelsIsLeftOutAloud() throws IOException {
        assertThat(solve("bus,load~north 1,5~2nd south,8~east; far,28", "").err())
                .contains("warning", "column 1 holds no numbers");
        assertThat(shell.numbers("x.mtx")).containsExactly(5, 8, 28);
    }

    @Test
    void aBareColumnThatCountsTheRowsIsSolvedForAloud() throws IOException {
        assertThat(solve("0,5.5~1,8~2,28", "").err()).contains("warning", "column 1 counts the rows", "--columns 2");
        assertThat(shell.numbers("x.mtx")).containsExactly(0, 1, 2, 5.5, 8, 28);
    }

    @Test
    void farTooManyRowsAreNotAllParsed() throws IOException {
        assertThat(solve("1~".repeat(5000) + "\"", "").err()).contains("has over 1003 rows");
    }
}
