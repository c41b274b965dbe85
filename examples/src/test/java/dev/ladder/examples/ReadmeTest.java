package dev.ladder.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
    private static final Pattern SNIPPET = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

    @Test
    void everySnippetCompiles(@TempDir Path folder) throws IOException {
        List<String> snippets = SNIPPET.matcher(Files.readString(Path.of("..", "README.md")))
                .results()
                .map(snippet -> snippet.group(1))
                .toList();
        assertThat(snippets).isNotEmpty();
        StringBuilder source = new StringBuilder("import java.nio.file.*; import dev.ladder.*;\n");
        List.of("banded", "block", "data", "io", "rotation", "sparse")
                .forEach(
                        name -> source.append("import dev.ladder.").append(name).append(".*;\n"));
        source.append("class Snippets { void run() throws Exception {\n");
        snippets.forEach(snippet -> source.append("{\n").append(snippet).append("}\n"));
        Path file = Files.writeString(folder.resolve("Snippets.java"), source.append("}}"));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exit = ToolProvider.getSystemJavaCompiler()
                .run(null, errors, errors, "-cp", System.getProperty("java.class.path"), file.toString());
        assertThat(exit).as(errors.toString()).isZero();
    }
}
